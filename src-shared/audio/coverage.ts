import { asObject, entriesOf, type JsonObject, keysOf, own } from '../change/json';
import { getAt, type Path } from '../change/path';
import { nameOf } from '../data/names';
import { surveySections } from '../data/section-survey';
import type { Surroundings } from '../data/surroundings';
import { code, inline } from '../narrative/markdown';
import type { Translate } from '../project/language';
import { clipUses } from './clip-uses';
import { soundChainAt } from './owners';
import { CONTEXTS, eventPaths, type Resolution, resolveSound } from './resolve';
import { pathOfClip } from './sync';
import { CONTEXT_WORDS, modeWords } from './words';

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

/** Who holds a setting, such as "King crab › attack 2, Lunge". */
export function ownerWords(data: JsonObject, path: Path, t: Translate): string {
  const [collection, id, part, index] = path;
  if (collection === 'audio_defaults') {
    const context = CONTEXTS.find((name) => id === 'contexts' && name === part);
    return t('Defaults', 'Défauts') + (context ? ` › ${t(CONTEXT_WORDS[context])}` : '');
  }
  const name = nameOf(data, String(collection), String(id), t.language);
  if (typeof index !== 'number') return name;
  const { level, pattern } = asObject(getAt(data, path.slice(0, 4)));
  if (part === 'levels') return t(`${name} › level ${level}`, `${name} › niveau ${level}`);
  if (part !== 'attacks') return t(`${name} › step ${index + 1}`, `${name} › étape ${index + 1}`);
  const style = typeof pattern === 'string' ? `, ${nameOf(data, 'attack_patterns', pattern, t.language)}` : '';
  return t(`${name} › attack ${index + 1}${style}`, `${name} › attaque ${index + 1}${style}`);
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
    const owners = overrides.map(({ path, mode }) => `${inline(ownerWords(data, path, t))} (${modeWords(mode, t)})`);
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
