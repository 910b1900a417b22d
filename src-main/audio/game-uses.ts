import type { GameUse } from '../../src-shared/audio/api';
import { projectContextOf } from '../data/project-context';
import { readIfThere } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { mentionsOf } from '../tables/mentions';

/** The lines of the game's scenes, scripts and resources that name a sound, by its path or by the UID of its import. */
export function gameUses(project: Project): GameUse[] {
  const sounds = projectContextOf(project).soundFiles.map((path) => {
    const label = path.slice('res://'.length);
    const imported = readIfThere(`${project.folder}/${label}.import`, `${label}.import`);
    return { label, text: imported ? decodeText(imported).text : '' };
  });
  return mentionsOf(project.folder, sounds).map(({ target, file, line }) => ({ path: `res://${target}`, file, line }));
}
