import { asObject, entriesOf, type JsonObject, keysOf, own } from '../change/json';
import { dotted, getAt, type Path } from '../change/path';
import { nameOf } from '../data/names';
import { surveySections } from '../data/section-survey';
import type { Surroundings } from '../data/surroundings';
import { placeWords } from '../data/words';
import { code, inline } from '../narrative/markdown';
import type { Translate } from '../project/language';
import { clipUses } from './clip-uses';
import { soundChainAt } from './owners';
import { eventPaths, type Resolution, resolveSound } from './resolve';
import { pathOfClip } from './sync';
import { modeWords } from './words';

type Status = Resolution<unknown>['mode'];

export interface Coverage {
  readonly events: readonly {
    readonly event: string;
    /** That of the default setting. */
    readonly status: Status;
    readonly overrides: readonly { readonly path: Path; readonly mode: Status }[];
  }[];
  readonly unusedClips: readonly string[];
  /** The clips whose file is gone. */
  readonly missingFiles: readonly string[];
}

export function coverageOf(data: JsonObject, { schemas, contract, soundFiles }: Surroundings): Coverage {
  const overrides = new Map(keysOf(contract.events).map((event) => [event, [] as { path: Path; mode: Status }[]]));
  for (const path of surveySections(data, schemas).flatMap(({ sounds }) => sounds)) {
    const { mode } = resolveSound(data, [path]);
    if (path[0] !== 'audio_defaults' && mode !== 'none' && soundChainAt(data, path))
      overrides.get(String(path.at(-1)))?.push({ path, mode });
  }
  const [clips, uses, files] = [asObject(data.audio_clips), clipUses(data, schemas), new Set(soundFiles)];
  return {
    events: [...overrides].map(([event, found]) => ({
      event,
      status: resolveSound(data, eventPaths(data, event, {})).mode,
      overrides: found,
    })),
    unusedClips: entriesOf(clips).flatMap(([id]) => (uses.has(id) ? [] : id)),
    missingFiles: keysOf(clips).filter((id) => !files.has(pathOfClip(own(clips, id)).normalize('NFC'))),
  };
}

/** Who holds a setting, such as "King crab › Attacks › 2". */
export function ownerWords(data: JsonObject, schemas: JsonObject, path: Path, t: Translate): string {
  const owner = path[0] === 'audio_defaults' || typeof path.at(-1) === 'number' ? path : path.slice(0, -2);
  const [, ...words] = placeWords({ data, schemas, t }, owner);
  return (path[0] === 'audio_defaults' ? words.slice(0, -1) : words).join(' › ') || dotted(path);
}

export function coverageSummary({ events }: Coverage, t: Translate): string {
  const count = (wanted: Status): number => events.filter(({ status }) => status === wanted).length;
  return t(
    `Events: ${events.length}. With a sound: ${count('custom')}. Silent on purpose: ${count('silent')}. Not set: ${count('none')}.`,
    `Évènements : ${events.length}. Sonorisés : ${count('custom')}. Silencieux à dessein : ${count('silent')}. Non réglés : ${count('none')}.`,
  );
}

export function coverageMarkdown(data: JsonObject, surroundings: Surroundings, t: Translate): string {
  const coverage = coverageOf(data, surroundings);
  const rows = coverage.events.map(({ event, status, overrides }) => {
    const owners = overrides.map(
      ({ path, mode }) => `${inline(ownerWords(data, surroundings.schemas, path, t))} (${modeWords(mode, t)})`,
    );
    return `| ${code(event).replaceAll('|', '\\|')} | ${modeWords(status, t)} | ${owners.join('; ')} |`;
  });
  const clipList = (title: string, ids: readonly string[]): string => {
    const lines = ids.map((id) => {
      const path = pathOfClip(getAt(data, ['audio_clips', id]));
      return `- ${inline(nameOf(data, 'audio_clips', id, t.language))} (${code(id)})${path && `, ${code(path)}`}`;
    });
    return `## ${title}\n\n${lines.join('\n') || t('None.', 'Aucun.')}`;
  };
  const header = t('| Event | Default | Overridden by |', '| Évènement | Défaut | Surchargé par |');
  return `${[
    `# ${t('Sound coverage', 'Couverture sonore')}`,
    coverageSummary(coverage, t),
    [header, '| --- | --- | --- |', ...rows].join('\n'),
    clipList(t('Unused clips', 'Clips inemployés'), coverage.unusedClips),
    clipList(t('Missing files', 'Fichiers manquants'), coverage.missingFiles),
  ].join('\n\n')}\n`;
}
