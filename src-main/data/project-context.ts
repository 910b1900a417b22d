import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, posix } from 'node:path';
import { type Entry, entriesOf, type JsonObject, numberOfKey, objectOf, own } from '../../src-shared/change/json';
import { byName, memoize } from '../../src-shared/change/memo';
import { conform } from '../../src-shared/data/conform';
import { gameIn } from '../../src-shared/data/draft/format';
import { contextOf } from '../../src-shared/data/draft/schemas';
import { faultInFile } from '../../src-shared/data/fault-words';
import { readGame } from '../../src-shared/data/game';
import { lineIdsOf } from '../../src-shared/data/line-ids';
import { type ProjectContext, type TakeNotes, takeNotesSchema } from '../../src-shared/data/project-context';
import { teamChecker } from '../../src-shared/data/record-fields';
import { type AudioContract, audioContract } from '../../src-shared/data/schema/audio';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { CONFIG_FILE } from '../../src-shared/project/config';
import { isAmongSounds, outerFolders, type SoundPlaces } from '../../src-shared/project/sound-folders';
import { takesAmong } from '../../src-shared/voice/takes';
import { encodingNotices } from '../godot/utf8';
import { filesUnder, readFailure } from '../project/disk';
import type { Project } from '../project/project';
import { SideFile } from '../strings/side-file';
import { masterOf, type Published, publishedOf } from './master';

export const SCHEMA_SUFFIX = '.schema.json';

const TAKE_NOTES = 'voice_takes.json';

export const takeNotesFile = (project: Project): SideFile<TakeNotes> =>
  new SideFile(project, TAKE_NOTES, takeNotesSchema);

const publishedLines = memoize(lineIdsOf);

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

/** One bad side file is reported, and never keeps the project from opening. */
function orNotice<T>(notices: Phrase[], label: string, fallback: T, read: () => T): T {
  try {
    return read();
  } catch (error) {
    notices.push(readFailure(label, error).words);
    return fallback;
  }
}

/** None while hatchery.json is broken, which the reading of the master reports. */
export function listedLanguages(project: Project): string[] {
  return orNotice([], CONFIG_FILE, [], () => [...project.languages()]);
}

function readContract(project: Project, notices: Phrase[]): AudioContract {
  const label = project.config.paths.contract;
  const { value, faults } = conform(audioContract, project.read('contract')?.value ?? { events: {} });
  for (const fault of faults) notices.push(faultInFile(label, fault));
  return value ?? { events: {} };
}

function readSchemas(project: Project, notices: Phrase[]): Entry[] {
  return namesIn(project.path('schemas'))
    .filter((name) => name.endsWith(SCHEMA_SUFFIX) && !name.startsWith('.'))
    .flatMap((name) => {
      const label = `${project.config.paths.schemas}/${name}`;
      return orNotice<Entry[]>(notices, label, [], () => {
        // A file that an unfinished publishing has made is not there yet.
        const schema = project.fileAt(label).read()?.value;
        if (!schema) return [];
        teamChecker(schema);
        return [[name.slice(0, -SCHEMA_SUFFIX.length), schema]];
      });
    });
}

/** Whoever reads the game reports a file of it that is broken. */
function publishedIfWhole(project: Project): Published | undefined {
  return orNotice([], project.config.paths.master, undefined, () => publishedOf(project));
}

/** The usable field definitions of the team's files, by collection. Those of resources come from their scripts. */
export function publishedSchemas(project: Project, notices: Phrase[] = [], published?: Published): JsonObject {
  const written = orNotice(notices, project.config.paths.schemas, [], () => readSchemas(project, notices));
  const hasScripts = orNotice([], '', false, () => project.tables().some(({ script }) => script));
  const stored = hasScripts ? (published ?? publishedIfWhole(project))?.stored : undefined;
  return objectOf([...written, ...(stored ?? []).flatMap(({ schemas }) => entriesOf(schemas))]);
}

/** Google Drive, Dropbox and Syncthing leave a second file where two machines wrote at once. */
function syncCopies(project: Project, published: Published | undefined): Phrase[] {
  const { master, draft, plan } = project.config.paths;
  const listing = byName((folder) =>
    namesIn(folder).filter((name) => /(\)|\.sync-conflict-.+| \d+)\.json$/.test(name)),
  );
  const tables = published ? project.tableFiles().map(({ label }) => label) : [];
  return [master, draft, plan, ...tables].flatMap((label) => {
    const path = project.resolve(label);
    const stem = basename(path, '.json');
    return listing(dirname(path))
      .filter(
        (other) =>
          other.startsWith(stem) && /^( ?\(.+\)|\.sync-conflict-.+| \d+)\.json$/.test(other.slice(stem.length)),
      )
      .filter((other) => !published?.files.has(posix.join(posix.dirname(label), other)))
      .map((other) => {
        const copy = posix.join(posix.dirname(label), other);
        return phrase(
          `${copy} looks like a sync tool’s copy of ${basename(path)}. It is not read, and may hold someone’s work.`,
          `${copy} ressemble à une copie de ${basename(path)} laissée par un outil de synchronisation. Elle n’est pas lue, et contient peut-être du travail.`,
        );
      });
  });
}

const tableFacts = memoize(({ sources, tables, stored }: Published): ProjectContext['tables'] =>
  objectOf(
    sources.map(({ name, file }) => {
      const { idField, idKind = 'text', standIns = [], rows } = tables.get(name) ?? {};
      const otherKeys =
        idKind === 'number' ? [...(rows?.keys() ?? [])].filter((key) => numberOfKey(key) === undefined) : [];
      const [places] = stored.flatMap((each) => each.places?.get(name) ?? []);
      return [
        name,
        {
          file,
          ...(places && { files: objectOf(places) }),
          ...(idField !== undefined && { idField }),
          idKind,
          standIns: [...standIns],
          otherKeys,
        },
      ] as const;
    }),
  ),
);

function hiddenByTables({ master, sources }: Published, label: string): Phrase[] {
  return sources
    .filter(({ name }) => own(gameIn(master.value), name) !== undefined)
    .map(({ name, file }) =>
      phrase(
        `"${name}" in ${label} is not read: hatchery.json takes that collection from ${file}.`,
        `« ${name} » dans ${label} n’est pas lu : hatchery.json prend cette collection dans ${file}.`,
      ),
    );
}

/** With the published schemas, and over them those that `draft` changes. */
export function projectContextOf(project: Project, draft: JsonObject = {}): ProjectContext {
  const { paths } = project.config;
  const published = publishedIfWhole(project);
  const notices = [
    ...(project.journal.notice ? [project.journal.notice] : []),
    ...syncCopies(project, published),
    ...(published?.stored.flatMap((stored) => stored.notices ?? []) ?? []),
    ...(published ? [...hiddenByTables(published, paths.master), ...encodingNotices(project)] : []),
  ];
  const unlisted = { soundRoot: `res://${paths.audio}/`, soundFolders: {} };
  const places = orNotice<SoundPlaces>([], CONFIG_FILE, unlisted, () => project.soundPlaces());
  const soundsUnder = (root: string): string[] => {
    const label = root.slice('res://'.length);
    const list = (): string[] =>
      existsSync(project.resolve(label)) ? filesUnder(project.resolve(label), '.gdignore') : [];
    return orNotice(notices, label.slice(0, -1), [], list).map((file) => (root + file).normalize('NFC'));
  };
  return contextOf(draft, {
    schemas: publishedSchemas(project, notices, published),
    tables: published ? tableFacts(published) : {},
    contract: orNotice(notices, paths.contract, { events: {} }, () => readContract(project, notices)),
    soundFiles: outerFolders(places)
      .flatMap(soundsUnder)
      .filter((path) => isAmongSounds(path, places)),
    ...places,
    voice: {
      notes: orNotice(notices, TAKE_NOTES, {}, () => takeNotesFile(project).read()),
      languages: listedLanguages(project),
    },
    notices,
  });
}

/** The `res://` paths, in NFC, of the published clips. */
export function publishedSounds(project: Project): Set<string> {
  const clips = [...readGame(masterOf(project).data).audio_clips.values()];
  return new Set(clips.flatMap(({ path }) => path?.normalize('NFC') ?? []));
}

/** Whether reviewers may hear a file: a published clip, or the recording of a published line. */
export function isPublishedSound(project: Project): (path: string) => boolean {
  const [clips, root] = [publishedSounds(project), `res://${project.config.paths.audio}/`];
  const lines = publishedLines(masterOf(project).data);
  return (path) => clips.has(path) || takesAmong([path], root).some(({ id }) => lines.has(id));
}

/** For reviewers: no sound and no collection that is still to publish, and no word about the author's folder. */
export function publishedProjectContext(project: Project): ProjectContext {
  const projectContext = projectContextOf(project);
  const { data } = masterOf(project);
  const schemas = objectOf(entriesOf(projectContext.schemas).filter(([name]) => own(data, name) !== undefined));
  return {
    ...projectContext,
    schemas,
    soundFiles: projectContext.soundFiles.filter(isPublishedSound(project)),
    voice: { ...projectContext.voice, notes: {} },
    notices: [],
  };
}
