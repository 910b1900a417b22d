import { groupBy } from '../../src-shared/change/multimap';
import { applyEdits, writeString } from '../../src-shared/godot/text/write';
import type { NodeRename } from '../../src-shared/levels/api';
import { recordOf, textWithId } from '../../src-shared/levels/mentions';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { holdsBytes, readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { type StagedFile, stageFile, syncFolder } from '../project/replace-file';
import { sourcesOf } from './sources';

function refusal(file: string): Failure {
  return new Failure(
    'scene_not_rewritten',
    phrase(
      `${file} has just changed, or is not in UTF-8, and was left as it is. Save it in Godot, and try again.`,
      `${file} vient de changer, ou n’est pas en UTF-8, et reste tel quel. Enregistrez-le dans Godot, puis réessayez.`,
    ),
  );
}

/** Gives the nodes that hold an old id the new one, and changes no other byte. Gives the files that changed. */
export async function rewriteNodeIds(project: Project, renames: readonly NodeRename[]): Promise<string[]> {
  const edits = sourcesOf(project).mentions.flatMap((mention) => {
    const named = recordOf(mention);
    const rename = renames.find(({ collection, from }) => collection === named?.collection && from === named.id);
    return rename ? { ...mention, was: mention.text, text: writeString(textWithId(mention, rename.to)) } : [];
  });
  const byFile = groupBy(edits, ({ file }) => file);
  const staged: StagedFile[] = [];
  try {
    for (const [file, own] of byFile) {
      const path = project.resolve(file);
      const bytes = readUserFile(path);
      const { text, encoding } = decodeText(bytes);
      const isAsRead = own.every(
        ({ start, end, was }) => text.slice(start, end).replace(/^&/, '') === writeString(was),
      );
      if (encoding.name !== 'utf-8' || !isAsRead) throw refusal(file);
      const lastCheck = (): void => {
        if (!holdsBytes(path, bytes)) throw refusal(file);
      };
      const rewritten = (encoding.bom ? '\ufeff' : '') + applyEdits(text, own);
      staged.push(await stageFile(path, Buffer.from(rewritten), { label: file, lastCheck }));
    }
    for (const file of staged) await file.commit();
    for (const folder of new Set(staged.map((file) => file.folder))) await syncFolder(folder);
  } catch (error) {
    for (const file of staged) await file.discard();
    throw error;
  }
  return [...byFile.keys()];
}
