import { asObject, entriesOf, type JsonObject, keysOf } from '../change/json';
import { dotted, getAt, type Path } from '../change/path';
import { code, inline } from '../data/markdown';
import { nameOf } from '../data/names';
import type { ProjectContext } from '../data/project-context';
import { surveySections } from '../data/section-survey';
import { type Phrase, phrase, type Translate } from '../messages/language';
import { KINDS } from '../project/sound-folders';
import type { GameUse, ScriptEvents } from './api';
import { clipUses, settingsIn } from './clip-uses';
import { type Fault, type FileLookup, fileFault, fileOf, type Muteness, mutenessOf } from './faults';
import { soundChainAt } from './owners';
import { CONTEXTS, type Resolution, resolveSound } from './resolve';
import { pathOfClip } from './sync';
import { clipName, contextWords, KIND_WORDS, modeWords } from './words';

type Status = Resolution<unknown>['mode'];

export interface Override extends Muteness {
  readonly path: Path;
  readonly mode: Status;
}

/** Its status and muteness are those of the default setting. */
export interface EventCoverage extends Muteness {
  readonly event: string;
  readonly status: Status;
  readonly overrides: readonly Override[];
}

export interface Coverage {
  readonly events: readonly EventCoverage[];
  /** Every custom setting that is no event's of the contract: music and ambience, wherever they are set. */
  readonly channels: readonly Override[];
  readonly unusedClips: readonly string[];
  /** The clips whose file is gone. */
  readonly missingFiles: readonly string[];
  /** The clips in use whose file is there, and gives the game no sound. */
  readonly unusableFiles: readonly { readonly clip: string; readonly fault: Fault }[];
}

export function coverageOf(
  data: JsonObject,
  projectContext: ProjectContext,
  lookUp: FileLookup,
  gameUses: readonly GameUse[] = [],
): Coverage {
  const { schemas, contract } = projectContext;
  const settingAt = (path: Path): Override => ({
    path,
    mode: resolveSound(data, [path]).mode,
    ...mutenessOf(data, asObject(getAt(data, path)), projectContext, lookUp),
  });
  const overrides = new Map(keysOf(contract.events).map((event): [string, Override[]] => [event, []]));
  for (const path of surveySections(data, schemas).flatMap(({ sounds }) => sounds)) {
    const override = path[0] !== 'audio_defaults' && soundChainAt(data, path) && settingAt(path);
    if (override && override.mode !== 'none') overrides.get(String(path.at(-1)))?.push(override);
  }
  const [clips, uses] = [entriesOf(asObject(data.audio_clips)), clipUses(data, schemas)];
  const defaults = [...overrides].map(([event, found]) => ({
    event,
    found,
    own: settingAt(['audio_defaults', 'events', event]),
  }));
  const listed = new Set(defaults.flatMap(({ found, own }) => [own, ...found].map(({ path }) => dotted(path))));
  const inGame = new Set(gameUses.map(({ path }) => path));
  return {
    events: defaults.map(({ event, found, own: { path: _, mode, ...muteness } }) => ({
      event,
      status: mode,
      ...muteness,
      overrides: found,
    })),
    channels: surveySections(data, schemas)
      .flatMap(settingsIn)
      .filter(({ path }) => !listed.has(dotted(path)) && asObject(getAt(data, path)).mode === 'custom')
      .map(({ path }) => settingAt(path)),
    unusedClips: clips.flatMap(([id, clip]) => (uses.has(id) || inGame.has(pathOfClip(clip)) ? [] : id)),
    missingFiles: clips.flatMap(([id, clip]) => (fileOf(clip, projectContext, () => undefined) ? [] : id)),
    unusableFiles: clips.flatMap(([id, clip]) => {
      const file = uses.has(id) && fileOf(clip, projectContext, lookUp);
      const fault = file && fileFault(file);
      return fault ? { clip: id, fault } : [];
    }),
  };
}

/** "Custom", or what becomes of it in the game. */
export function statusWords(mode: Status, { isMute, causes, warnings }: Muteness, t: Translate): string {
  if (causes.length === 0) return warnings.length > 0 ? t('Faulty file', 'Fichier défectueux') : modeWords(mode, t);
  return isMute ? t('Mute', 'Muet') : t('Sometimes mute', 'Parfois muet');
}

/** Who holds a setting, such as "King crab › attack 2, Lunge". */
export function ownerWords(data: JsonObject, path: Path, t: Translate): string {
  const [collection, id, part, index] = path;
  if (collection === 'audio_defaults') {
    const context = CONTEXTS.find((name) => id === 'contexts' && name === part);
    return t('Defaults', 'Défauts') + (context ? ` › ${contextWords(data, context, t)}` : '');
  }
  const name = nameOf(data, String(collection), String(id), t.language);
  if (typeof index !== 'number') return name;
  const { level, pattern } = asObject(getAt(data, path.slice(0, 4)));
  if (part === 'levels') return t(`${name} › level ${level}`, `${name} › niveau ${level}`);
  if (part !== 'attacks') return t(`${name} › step ${index + 1}`, `${name} › étape ${index + 1}`);
  const style = typeof pattern === 'string' ? `, ${nameOf(data, 'attack_patterns', pattern, t.language)}` : '';
  return t(`${name} › attack ${index + 1}${style}`, `${name} › attaque ${index + 1}${style}`);
}

/** Whose music or ambience a setting is, such as "Cellar › music". */
export function channelWords(data: JsonObject, path: Path, t: Translate): string {
  const { channel = String(path.at(-1)) } = asObject(getAt(data, path));
  const kind = KINDS.find((each) => each === channel);
  return `${ownerWords(data, path, t)} › ${kind ? t(KIND_WORDS[kind]) : String(channel)}`;
}

export function coverageSummary({ events, channels }: Coverage, t: Translate): string {
  const count = (wanted: Status): number => events.filter(({ status, isMute }) => status === wanted && !isMute).length;
  const all = [...events, ...events.flatMap(({ overrides }) => overrides), ...channels];
  const mute = all.filter(({ isMute }) => isMute).length;
  const faulty = all.filter(({ isMute, causes, warnings }) => !isMute && causes.length + warnings.length > 0).length;
  return (
    t(
      `Events: ${events.length}. With a sound: ${count('custom')}. Silent on purpose: ${count('silent')}. Not set: ${count('none')}.`,
      `Événements : ${events.length}. Sonorisés : ${count('custom')}. Silencieux à dessein : ${count('silent')}. Non réglés : ${count('none')}.`,
    ) +
    (mute > 0 ? t(` Mute by mistake: ${mute}.`, ` Muets par erreur : ${mute}.`) : '') +
    (faulty > 0 ? t(` With a faulty file: ${faulty}.`, ` Avec un fichier défectueux : ${faulty}.`) : '')
  );
}

export const SECTION_TITLES = {
  channels: phrase('Music and ambience', 'Musiques et ambiances'),
  unused: phrase('Unused clips', 'Clips inemployés'),
  missing: phrase('Missing files', 'Fichiers manquants'),
  unusable: phrase('Files that will be mute', 'Fichiers qui seront muets'),
  unlisted: phrase('Played, but not in the contract', 'Joués, mais hors contrat'),
  unplayed: phrase('Named by no script', 'Cités par aucun script'),
};

export function coverageMarkdown(
  data: JsonObject,
  coverage: Coverage,
  inScripts: ScriptEvents | undefined,
  t: Translate,
): string {
  const verdict = (mode: Status, muteness: Muteness): string =>
    [
      statusWords(mode, muteness, t),
      ...[...muteness.causes, ...muteness.warnings].map(({ words }) => inline(t(words))),
    ].join('. ');
  const rows = coverage.events.map((row) => {
    const owners = row.overrides.map(
      (override) => `${inline(ownerWords(data, override.path, t))} (${verdict(override.mode, override)})`,
    );
    return `| ${code(row.event).replaceAll('|', '\\|')} | ${verdict(row.status, row)} | ${owners.join('; ')} |`;
  });
  const section = (title: Phrase, items: readonly string[]): string =>
    `## ${t(title)}\n\n${items.map((item) => `- ${item}`).join('\n') || t('None.', 'Aucun.')}`;
  const clipLine = (id: string): string => {
    const path = pathOfClip(getAt(data, ['audio_clips', id]));
    return `${inline(clipName(data, id, t.language))} (${code(id)})${path && `, ${code(path)}`}`;
  };
  const header = t('| Event | Default | Overridden by |', '| Événement | Défaut | Surchargé par |');
  const { unused, missing, unusable, unlisted, unplayed } = SECTION_TITLES;
  return `${[
    `# ${t('Sound coverage', 'Couverture sonore')}`,
    coverageSummary(coverage, t),
    [header, '| --- | --- | --- |', ...rows].join('\n'),
    section(
      SECTION_TITLES.channels,
      coverage.channels.map((each) => `${inline(channelWords(data, each.path, t))}: ${verdict(each.mode, each)}`),
    ),
    section(unused, coverage.unusedClips.map(clipLine)),
    section(missing, coverage.missingFiles.map(clipLine)),
    section(
      unusable,
      coverage.unusableFiles.map(({ clip, fault }) => `${clipLine(clip)}. ${inline(t(fault.words))}`),
    ),
    ...(inScripts?.scripts
      ? [
          section(
            unlisted,
            inScripts.unlisted.map(({ event, places }) => [event, ...places].map(code).join(', ')),
          ),
          section(unplayed, inScripts.unplayed.map(code)),
        ]
      : []),
  ].join('\n\n')}\n`;
}
