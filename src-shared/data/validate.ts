import { asObject, entriesOf, type JsonObject, own } from '../change/json';
import { memoize, memoizeByRecords } from '../change/memo';
import { addressOf } from './address';
import { sectionOf } from './collections';
import { type Finding, finding, isError } from './finding';
import type { Link, Survey } from './links';
import { type SectionSurvey, surveySections } from './section-survey';
import type { Surroundings } from './surroundings';

/** What one section does with the story's values and characters. */
interface Traffic {
  readonly reads: ReadonlyMap<string, readonly Link[]>;
  readonly writes: ReadonlyMap<string, Link>;
  readonly speakers: ReadonlySet<string>;
}

const SPEAKING_FIELDS = new Set(['room_elements character', 'customer_profiles character', 'story_triggers dialogue']);

const trafficOf = memoize(({ links }: Survey): Traffic => {
  const [reads, writes, speakers] = [new Map<string, Link[]>(), new Map<string, Link>(), new Set<string>()];
  const read = (address: string, link: Link): unknown => reads.get(address)?.push(link) ?? reads.set(address, [link]);
  for (const link of links) {
    if (link.address) {
      if (link.how === 'write') writes.set(link.address.text, link);
      else if (link.address.access === 'writable') read(link.address.text, link);
      continue;
    }
    const place = `${link.path[0]} ${link.path[2]}`;
    if (place === 'room_elements required_item') read(addressOf('key_items.*.owned', link.id), link);
    else if (place === 'quests set_aside' && link.collection === 'key_items')
      writes.set(addressOf('key_items.*.owned', link.id), link);
    else if (SPEAKING_FIELDS.has(place)) speakers.add(link.id);
  }
  return { reads, writes, speakers };
});

type Sections = ReadonlyMap<string, SectionSurvey>;

function exists(sections: Sections, { collection, id }: Link): boolean {
  return sections.get(collection)?.ids.has(id) ?? false;
}

function missingReference({ path, collection, id }: Link): Finding {
  const many = sectionOf(collection)?.many;
  return finding(
    'missing_reference',
    path,
    `There is no "${id}" in ${many?.en ?? collection}.`,
    `Il n’y a pas de « ${id} » dans ${many?.fr ?? collection}.`,
  );
}

function isWrittenByTheGame(sections: Sections, { collection, id }: Link): boolean {
  return (
    collection === 'ingredients' ||
    collection === 'employees' ||
    sections.get(collection)?.writtenByGame.has(id) === true
  );
}

function checkTraffic(sections: Sections): Finding[] {
  const traffic = [...sections.values()].map(trafficOf);
  const findings: Finding[] = [];
  const writers = traffic.filter(({ writes }) => writes.size > 0);
  const readers = traffic.filter(({ reads }) => reads.size > 0);
  for (const { reads } of readers) {
    for (const [address, links] of reads) {
      if (writers.some(({ writes }) => writes.has(address))) continue;
      for (const link of links) {
        if (!exists(sections, link) || isWrittenByTheGame(sections, link)) continue;
        findings.push(
          finding(
            'no_declared_producer',
            link.path,
            `No effect writes ${address}. The game’s code might, which cannot be seen from here.`,
            `Aucun effet n’écrit ${address}. Le code du jeu le fait peut-être, ce qui ne se voit pas d’ici.`,
          ),
        );
      }
    }
  }
  const unread = new Map<string, Link>();
  for (const { writes } of writers) {
    for (const [address, link] of writes) {
      const matters = link.collection === 'facts' || link.collection === 'key_items';
      if (matters && !readers.some(({ reads }) => reads.has(address)) && exists(sections, link))
        unread.set(address, link);
    }
  }
  for (const [address, { collection, id }] of unread) {
    findings.push(
      finding(
        'never_read',
        [collection, id],
        `${address} is written, and no condition reads it. The game’s code might.`,
        `${address} est écrit, et aucune condition ne le lit. Le code du jeu le fait peut-être.`,
      ),
    );
  }
  for (const id of sections.get('characters')?.withLines ?? []) {
    if (traffic.some(({ speakers }) => speakers.has(id))) continue;
    findings.push(
      finding(
        'no_incarnation',
        ['characters', id],
        'It has lines, and no element, customer or trigger makes it speak. The game’s code might.',
        'Il a des répliques, et aucun élément, client ni déclencheur ne le fait parler. Le code du jeu le fait peut-être.',
      ),
    );
  }
  return findings;
}

export function isUnderSoundRoot(path: string, soundRoot: string): boolean {
  return path.startsWith(soundRoot) && !path.split(/[/\\]/).includes('..');
}

const clipChecker = memoize(({ soundFiles, soundRoot }: Surroundings) => {
  const files = new Set(soundFiles);
  return memoizeByRecords(
    (clips): Finding[] =>
      entriesOf(clips).flatMap(([id, clip]) => {
        const { path } = asObject(clip);
        const at = ['audio_clips', id, 'path'];
        if (typeof path !== 'string') return [];
        if (!isUnderSoundRoot(path, soundRoot)) {
          return finding(
            'path_outside_project',
            at,
            `"${path}" is not under ${soundRoot}, so it would work on one machine only.`,
            `« ${path} » n’est pas sous ${soundRoot} : il ne marcherait que sur un poste.`,
          );
        }
        if (files.has(path.normalize('NFC'))) return [];
        return finding(
          'missing_audio_file',
          at,
          `"${path}" is not in this folder, or differs in letter case. It may only be missing here.`,
          `« ${path} » n’est pas dans ce dossier, ou la casse diffère. Il ne manque peut-être qu’ici.`,
        );
      }),
    (_id, before, after) => asObject(before).path !== asObject(after).path,
  );
});

function checkVersion({ schema_version: version }: JsonObject): Finding[] {
  return version === undefined || Number.isInteger(version)
    ? []
    : [finding('invalid_value', ['schema_version'], 'Expected a whole number.', 'Attendu : un nombre entier.')];
}

function checkAcross(surveys: readonly SectionSurvey[], { contract }: Surroundings): Finding[] {
  const sections = new Map(surveys.map((survey) => [survey.name, survey]));
  const findings = surveys.flatMap((survey) => survey.findings);
  for (const { links, sounds } of surveys) {
    for (const link of links) if (!link.guessed && !exists(sections, link)) findings.push(missingReference(link));
    for (const path of sounds) {
      const event = String(path.at(-1));
      if (own(contract.events, event)) continue;
      findings.push(
        finding(
          'unknown_sound_event',
          path,
          `The audio contract does not list "${event}". It may be behind the game’s code.`,
          `Le contrat audio ne cite pas « ${event} ». Il est peut-être en retard sur le code du jeu.`,
        ),
      );
    }
  }
  return [...findings, ...checkTraffic(sections)];
}

interface Checked {
  readonly parts: readonly unknown[];
  readonly findings: readonly Finding[];
}

/** Typing a name changes no survey, so the findings of the keystroke before still stand. */
const lastChecked = new WeakMap<Surroundings, Checked>();

/** Every finding of a master or a draft, errors first. */
export function validate(data: JsonObject, surroundings: Surroundings): readonly Finding[] {
  const surveys = surveySections(data, surroundings.schemas);
  const clips = clipChecker(surroundings)(asObject(data.audio_clips));
  const parts = [...surveys, clips];
  const last = lastChecked.get(surroundings);
  if (last?.parts.length === parts.length && last.parts.every((part, i) => part === parts[i])) return last.findings;
  const all = [...checkVersion(data), ...checkAcross(surveys, surroundings), ...clips];
  const findings = [...all.filter(isError), ...all.filter((found) => !isError(found))];
  lastChecked.set(surroundings, { parts, findings });
  return findings;
}
