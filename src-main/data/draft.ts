import { rm } from 'node:fs/promises';
import { withEditNoted, withItemMap } from '../../src-shared/change/item-map';
import { equal, type Json, type JsonObject, own, withKey } from '../../src-shared/change/json';
import { memoize, once } from '../../src-shared/change/memo';
import type { Conflict, Side } from '../../src-shared/change/merge';
import { MAX_DEPTH } from '../../src-shared/change/parse';
import { diff } from '../../src-shared/change/patch';
import { dotted, getAt } from '../../src-shared/change/path';
import { sharing } from '../../src-shared/change/sharing';
import { withPaceOf, withSchemaNeeded } from '../../src-shared/checks/latest-schema';
import { recordsRenamed } from '../../src-shared/data/carry-renames';
import { applyDraft, type DraftChanges, rebaseDraft } from '../../src-shared/data/draft/changes';
import { changesIn, DRAFT_KEY, gameIn, withOrigin } from '../../src-shared/data/draft/format';
import { withMovedPlaces } from '../../src-shared/data/draft/moved-places';
import { type Part, partOf } from '../../src-shared/data/draft/part';
import { withPublishedLog, withUnpublishedLog } from '../../src-shared/data/draft/published-log';
import { schemaClashes, withoutSchemas, withoutSchemasOf } from '../../src-shared/data/draft/schemas';
import { type Finding, isError } from '../../src-shared/data/finding';
import { LATEST_SCHEMA, schemaVersionOf } from '../../src-shared/data/format';
import { itemsBetween, underLaterIds } from '../../src-shared/data/item-maps';
import { isRecord } from '../../src-shared/data/merge/merge-games';
import type { RecordRef } from '../../src-shared/data/names';
import {
  withCreationsLogged,
  withDeletionsLogged,
  withSavesDated,
  withTakeovers,
  withUnpublishedIdsMarked,
} from '../../src-shared/data/reused-ids';
import { differences } from '../../src-shared/data/review';
import { toStored } from '../../src-shared/data/stored';
import { Failure } from '../../src-shared/messages/failure';
import { type Language, type Phrase, phrase } from '../../src-shared/messages/language';
import type { DocumentState } from '../../src-shared/project/api';
import { followMovedFiles } from '../../src-shared/tables/moved-files';
import { realign } from '../../src-shared/tables/realign';
import { withNearTwinsAsked } from '../../src-shared/tables/twin-rows';
import { followsRenames, requireAddon, rootWithAddon } from '../godot/addon-gate';
import type { ProjectDocument } from '../project/document';
import { type Content, contentWith } from '../project/json-file';
import type { Project } from '../project/project';
import { type FileWrite, replaceFiles } from '../project/replace-files';
import { versionConflict, versionOf } from '../project/tracked-file';
import { checkOnDisk } from './check';
import { publishWithPlan } from './follow-publishing';
import { historyOf } from './history';
import { laterSchema, type Published, publishedOf, writesToPublish } from './master';
import { projectContextOf, publishedSchemas } from './project-context';
import { schemaWrites } from './team-schema';

/** The draft's changes, and the game that they make with the master. */
interface Reading extends DocumentState {
  readonly master: Published;
  readonly draft: Content | undefined;
  /** The second file of a draft of the first release. */
  readonly baseFile: Content | undefined;
  /** Its base is the master's own data where the two are equal, which is the usual case and needs no merge. */
  readonly changes: DraftChanges;
}

type Files = Pick<Reading, 'master' | 'draft' | 'baseFile'>;

const outdatedModule = once(() => import('../strings/outdated'));

/** Working out the changes walks the whole game, so a save stores its result here for the next read. */
const lastReadings = new WeakMap<Project, Reading>();

function readingOf(project: Project, files: Files, stored: DraftChanges): Reading {
  const { master, draft } = files;
  const { paths } = project.config;
  const published = master.game;
  const filed = master.stored.flatMap(({ places }) => [...(places?.keys() ?? [])]);
  const followed = followMovedFiles(stored, published, filed, () => publishedSchemas(project));
  const { base, value } = withNearTwinsAsked(realign(followed, published, master.tables), published, master.tables);
  const locked = laterSchema(master.master, paths.master) ?? (draft && laterSchema(draft, paths.draft));
  const { version } = draft ?? master;
  if (equal(base, published, true))
    return { ...files, locked, version, value, clashes: [], changes: { base: published, value } };
  const shared = sharing(published, base);
  const changes = { base: shared, value: sharing(shared, value) };
  const merged = applyDraft(changes, published, { schemas: publishedSchemas(project) });
  return {
    ...files,
    locked,
    changes,
    version: versionOf(version + master.version),
    value: merged.value,
    clashes: [...merged.conflicts],
  };
}

/** The base of a first-release draft. It leaves out the tables that the draft predates, or they would look deleted. */
function knownTo(draft: Content, { game, sources }: Published): JsonObject {
  return sources.reduce((base, { name }) => (own(draft.value, name) ? base : withKey(base, name, undefined)), game);
}

/** Where the draft and the master each created a record under one id, those for which `edited` has the master's. */
function creationsGivenUp({ clashes, changes, master }: Reading, edited: JsonObject): RecordRef[] {
  return clashes.flatMap(({ path }) => {
    const isGivenUp = getAt(changes.base, path) === undefined && equal(getAt(edited, path), getAt(master.game, path));
    return isRecord(path) && isGivenUp ? { collection: String(path[0]), id: String(path[1]) } : [];
  });
}

export interface Publishing {
  readonly published: boolean;
  readonly findings: readonly Finding[];
  readonly part?: Part | undefined;
  readonly hasUpdatedAddon?: boolean;
  /** What went wrong after the master was written. */
  readonly notice?: Phrase | undefined;
}

class Draft implements ProjectDocument {
  constructor(private readonly project: Project) {}

  private reading(): Reading {
    const { project } = this;
    // Publishing writes the master, then removes the draft. Reading the draft first, we find its changes in one or the other.
    const draft = project.read('draft');
    const baseFile = draft && draft.value[DRAFT_KEY] === undefined ? project.read('base') : undefined;
    const master = publishedOf(project);
    const last = lastReadings.get(project);
    if (last?.master === master && last.draft === draft && last.baseFile === baseFile) return last;
    const changes = (draft && changesIn(draft.value, master.game, project.config.paths.draft)) ?? {
      base: baseFile ? gameIn(baseFile.value) : draft ? knownTo(draft, master) : master.game,
      value: draft ? gameIn(draft.value) : master.game,
    };
    return this.remember({ master, draft, baseFile }, changes);
  }

  private remember(files: Files, changes: DraftChanges): Reading {
    const reading = readingOf(this.project, files, changes);
    lastReadings.set(this.project, reading);
    return reading;
  }

  read(): DocumentState {
    const { value, version, locked, clashes } = this.reading();
    return { value, version, locked, clashes };
  }

  private writing<T>(ifVersion: string | undefined, work: (reading: Reading) => Promise<T>): Promise<T> {
    return this.project.exclusively('data', () => {
      const reading = this.reading();
      if (reading.locked) throw new Failure('later_schema', reading.locked);
      if (ifVersion !== undefined && ifVersion !== reading.version)
        throw versionConflict(this.project.config.paths.draft);
      return work(reading);
    });
  }

  /** Backs up what a write is about to replace. A backup that cannot be made must not stop a save that might still fit. */
  private async backUp({ file, content, expected }: FileWrite, when: 'always' | 'spaced'): Promise<void> {
    const kept = expected ?? content;
    if (kept) await this.project.backups.keep(file, kept, when).catch(() => undefined);
  }

  /** Keeps a file for good before its first write in a later schema. */
  private async keepEarlierSchema(
    name: 'master' | 'draft',
    { value, bytes }: Content,
    next: JsonObject,
  ): Promise<void> {
    const schema = schemaVersionOf(value);
    if (schema < schemaVersionOf(next))
      await this.project.backups.keepForGood(this.project.file(name), bytes, `schema-${schema}`);
  }

  /** Writes the published files that change and the plan that follows them, all or none. */
  private async writePublished(writes: readonly FileWrite[], plan: FileWrite | undefined): Promise<void> {
    const { backups, journal } = this.project;
    for (const write of writes) if (write.expected) await this.backUp(write, 'always');
    await replaceFiles(journal, plan ? [...writes, plan] : writes);
    for (const { file, content } of writes)
      if (content) await backups.keep(file, content, 'always').catch(() => undefined);
  }

  /** The base file is ignored once the draft stores its own base, or is gone, so failing to remove it is harmless. */
  private removeBaseFile(): Promise<void> {
    return rm(this.project.path('base'), { force: true }).catch(() => undefined);
  }

  private async save({ master, draft, baseFile }: Reading, changes: DraftChanges): Promise<Reading> {
    const model = draft ?? master.master;
    const items = itemsBetween(changes.base, changes.value);
    const content = contentWith(model, withOrigin(toStored(changes.value, model.value), changes, items));
    const stored = draft?.bytes.equals(content.bytes) ? draft : content;
    if (stored !== draft) {
      const file = this.project.file('draft');
      await this.keepEarlierSchema(draft ? 'draft' : 'master', model, content.value);
      await this.backUp({ file, content, expected: draft }, 'spaced');
      await file.write(content, draft);
    }
    if (baseFile || !draft) await this.removeBaseFile();
    // An item that an undo has brought back is the published one again.
    const value =
      items.length === 0
        ? changes.value
        : withItemMap(underLaterIds(changes.base, changes.value), changes.value, items, false);
    return this.remember({ master, draft: stored, baseFile: undefined }, { base: changes.base, value });
  }

  /** `isStamped` is for a caller that notes the sources of its translations itself. */
  async update(change: (value: JsonObject) => JsonObject, ifVersion?: string, isStamped = false): Promise<string> {
    const { version, games } = await this.writing(ifVersion, async (reading) => {
      const { changes, master, value: shown } = reading;
      const edited = withEditNoted(shown, withSchemaNeeded(change(shown), shown));
      if (equal(edited, shown, true)) return { version: reading.version };
      refuseUnreadable(shown, edited);
      const schemas = changes.base === master.game ? undefined : publishedSchemas(this.project);
      const { version } = await this.save(reading, rebaseDraft(changes, master.game, { shown, edited, schemas }));
      historyOf(this.project).recordGivenUp(shown, creationsGivenUp(reading, edited));
      historyOf(this.project).recordSave({ data: shown, version: reading.version }, { data: edited, version });
      this.project.emit({ topic: 'draft', detail: version });
      return { version, games: [shown, edited, master.game] as const };
    });
    // It takes the data lock too. If it fails, the published game still shows most of what is outdated.
    if (games && !isStamped) await (await outdatedModule()).noteOutdated(this.project, ...games);
    return version;
  }

  /** An update that may add records: one under the id of a deleted record is a new record. */
  add(change: (value: JsonObject) => JsonObject, ifVersion?: string): Promise<string> {
    const { project } = this;
    return this.update(
      (value) => withCreationsLogged(publishedOf(project).game, value, change(value), projectContextOf(project).tables),
      ifVersion,
    );
  }

  /** Ends every clash with the master, each on the side that `keep` names. */
  settle(keep: (conflict: Conflict) => Side, ifVersion?: string): Promise<void> {
    return this.writing(ifVersion, async (reading) => {
      const { changes, clashes, value: shown } = reading;
      const published = reading.master.game;
      if (clashes.length > 0) {
        const edited = applyDraft(changes, published, { keep, schemas: publishedSchemas(this.project) }).value;
        await this.save(reading, rebaseDraft(changes, published, { shown, edited, isSettled: true }));
        historyOf(this.project).recordGivenUp(shown, creationsGivenUp(reading, edited));
      }
      this.project.emit({ topic: 'draft' });
    });
  }

  /** With `only`, publishes those units and what they need, and keeps the rest as the draft. */
  async publish(ifVersion?: string, only?: readonly string[], mayUpdateAddon = false): Promise<Publishing> {
    const { games, ...publishing } = await this.replaceMaster(ifVersion, only, mayUpdateAddon);
    if (!games) return publishing;
    // `noteOutdated` takes the data lock, so it can only run once the publishing has released it.
    const { noteOutdated } = await outdatedModule();
    const notice = await noteOutdated(this.project, games.before, games.after);
    return { ...publishing, notice: publishing.notice ?? notice };
  }

  private replaceMaster(
    ifVersion: string | undefined,
    only: readonly string[] | undefined,
    mayUpdate: boolean,
  ): Promise<Publishing & { readonly games?: { before: JsonObject; after: JsonObject } }> {
    const { project } = this;
    return this.writing(ifVersion, async (reading) => {
      const { master, draft, value: whole } = reading;
      const projectContext = projectContextOf(project);
      const clashes = [...reading.clashes, ...schemaClashes(whole, projectContext.schemas)];
      if (clashes.length > 0) throw clashFailure(clashes);
      const check = memoize((data: JsonObject) => checkOnDisk(project, data, projectContext));
      const part = only && partOf({ master: master.game, draft: whole, schemas: projectContext.schemas, only, check });
      const going = part ? withPaceOf(part.data, master.game) : whole;
      const logged = withPublishedLog(master.game, withTakeovers(master.game, withoutSchemas(going), whole));
      // Only the addon's saves outlive a deleted record.
      const noted =
        rootWithAddon(project.folder) === undefined
          ? logged
          : withDeletionsLogged(master.game, withUnpublishedIdsMarked(master.game, logged));
      const dated = followsRenames(project.folder) ? withSavesDated(master.game, noted) : noted;
      const value = withMovedPlaces(master.game, dated, projectContext.schemas);
      const rest = withUnpublishedLog(withoutSchemasOf(whole, going), { before: master.game, going, after: value });
      const findings = check(going);
      if (findings.some(isError)) return { published: false, findings, part };
      const need = { before: schemaVersionOf(master.game), after: schemaVersionOf(value), mayUpdate };
      const hasUpdatedAddon = await requireAddon(project.folder, need);
      await this.keepEarlierSchema('master', master.master, value);
      const { schemas } = projectContext;
      const writes = [...writesToPublish(project, master, value, schemas), ...schemaWrites(project, going, schemas)];
      const isLeft = differences(value, rest).length > 0 || recordsRenamed(value, rest).length > 0;
      const games = { before: master.game, after: value, draft: isLeft ? rest : value, schemas };
      const notice = await publishWithPlan(project, games, (plan) => this.writePublished(writes, plan));
      const published = publishedOf(project);
      const hasSchemas = withoutSchemas(going) !== going;
      if (hasSchemas || projectContext.notices.length > 0 || published.stored.some(({ places }) => places))
        project.emit({ topic: 'surroundings' });
      if (published !== master || hasSchemas) {
        historyOf(project).recordPublishing(
          { data: master.game, version: master.version, schemas: projectContext.schemas },
          { data: published.game, version: published.version },
        );
      }
      // Stopping anywhere from here on leaves a draft whose published changes the master already has.
      if (isLeft) await this.save({ ...reading, master: published }, { base: value, value: rest });
      else if (draft) await project.file('draft').remove(draft);
      await this.removeBaseFile();
      project.emit({ topic: 'master' });
      return { published: true, findings, notice, part, hasUpdatedAddon, games: { before: master.game, after: value } };
    });
  }
}

function depthOf(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  return 1 + Object.values(value).reduce<number>((deepest, member) => Math.max(deepest, depthOf(member)), 0);
}

/** A draft that Hatchery could not open or edit again is never written. */
function refuseUnreadable(before: JsonObject, after: JsonObject): void {
  const refusal = (en: string, fr: string): Failure =>
    new Failure('invalid_value', phrase(`${en} Nothing was written.`, `${fr} Rien n’a été écrit.`), { refusal: true });
  if (schemaVersionOf(after) > LATEST_SCHEMA)
    throw refusal(
      `schema_version cannot go past ${LATEST_SCHEMA}.`,
      `schema_version ne peut pas dépasser ${LATEST_SCHEMA}.`,
    );
  if (after[DRAFT_KEY] !== undefined)
    throw refusal(
      `"${DRAFT_KEY}" is a name that Hatchery keeps for itself.`,
      `« ${DRAFT_KEY} » est un nom réservé à Hatchery.`,
    );
  const deep = diff(before, after).find((change) => change.path.length + depthOf(change.after) > MAX_DEPTH);
  if (deep)
    throw refusal(
      `${dotted(deep.path)} would pass ${MAX_DEPTH} levels of nesting.`,
      `${dotted(deep.path)} dépasserait ${MAX_DEPTH} niveaux d’imbrication.`,
    );
}

function clashFailure(clashes: readonly Conflict[]): Failure {
  const places = clashes.map(({ path }) => dotted(path));
  const both = clashes.flatMap(({ path, doubt }) => (doubt ? [] : dotted(path))).join(', ');
  const doubts = (language: Language): string =>
    clashes.map(({ path, doubt }) => (doubt ? ` ${dotted(path)}: ${doubt[language]}` : '')).join('');
  return new Failure(
    'conflict',
    phrase(
      `The master changed under the draft${both && `, and both changed ${both}`}.${doubts('en')} Nothing was published. Choose a side in the studio, or with "publish --keep draft" or "--keep master".`,
      `Le maître a changé sous le brouillon${both && `, et tous deux ont modifié ${both}`}.${doubts('fr')} Rien n’a été publié. Choisissez d’abord quelle valeur garder.`,
    ),
    { refusal: true, details: { conflicts: places.map((at) => ({ at })) } },
  );
}

export function draftOf(project: Project): Draft {
  return new Draft(project);
}
