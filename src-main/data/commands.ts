import {
  asList,
  asObject,
  isObject,
  type Json,
  type JsonObject,
  own,
  stringifyJson,
} from '../../src-shared/change/json';
import type { Conflict } from '../../src-shared/change/merge';
import { parseJson } from '../../src-shared/change/parse';
import { childOf, dotted, getAt, setAt } from '../../src-shared/change/path';
import { entriesRenamed, recordsRenamed } from '../../src-shared/data/carry-renames';
import { pathText, resolvePath } from '../../src-shared/data/dotted-path';
import { unitOf } from '../../src-shared/data/draft/part';
import { schemaClashes, schemasOf, settleSchemas } from '../../src-shared/data/draft/schemas';
import { reportOf } from '../../src-shared/data/finding';
import { followJournals, type JournalsFollowed } from '../../src-shared/data/journal';
import { namesakesOf, renameWithNamesakes } from '../../src-shared/data/namesakes';
import { NO_SCHEMAS } from '../../src-shared/data/project-context';
import type { Rename } from '../../src-shared/data/renames';
import { type Difference, differences } from '../../src-shared/data/review';
import { adoptRename, isUnrecorded, likelyRename, reviewOf } from '../../src-shared/data/review-renames';
import { toStored } from '../../src-shared/data/stored';
import { builtUsesOf, requireRecord, usesOf } from '../../src-shared/data/uses';
import type { Mention } from '../../src-shared/levels/api';
import { renamesTo } from '../../src-shared/levels/mentions';
import { Failure, toFailure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { FileMention } from '../../src-shared/tables/api';
import { tableIdRefusal } from '../../src-shared/tables/findings';
import { itemOf, storedWith } from '../../src-shared/tables/table';
import { type Command, type Invocation, recordArgument, usageFailure } from '../project/command';
import type { Project } from '../project/project';
import { recordMentions } from '../tables/record-mentions';
import { checkCommand, counted, describeFindings } from './check-command';
import { draftOf } from './draft';
import { masterOf, publishedOf } from './master';
import { projectContextOf } from './project-context';

function describeMention({ file, line, holder }: Mention): string {
  return `${file}:${line} ${holder}`;
}

function reportOfMentions(mentions: readonly Mention[]): { in_game?: object[] } {
  const places = mentions.map(({ file, line, isNode }) => ({ file, line, kind: isNode ? 'node' : 'code' }));
  return places.length > 0 ? { in_game: places } : {};
}

function describeDifference({ kind, path, before, after }: Difference): string {
  return kind === 'changed'
    ? `changed ${dotted(path)}: ${stringifyJson(before)} -> ${stringifyJson(after)}`
    : `${kind} ${dotted(path)}`;
}

/** As the file has it: a record of a collection stored as a list carries its id. */
function storedValueAt(call: Invocation, text: string): Json | undefined {
  const project = call.project();
  const data = call.data();
  const [name, ...inside] = resolvePath(text, data, NO_SCHEMAS);
  const { master, tables } = publishedOf(project);
  const table = tables.get(String(name));
  const records = own(data, String(name));
  if (table && isObject(records)) {
    const [key, ...deeper] = inside;
    if (key === undefined) return storedWith(table, records);
    const record = childOf(records, key);
    return getAt(isObject(record) ? itemOf(table, String(key), record) : record, deeper);
  }
  const file = (call.flag('draft') && project.read('draft')) || master;
  const section = getAt(toStored(data, file.value), [name ?? '']);
  const listed =
    typeof inside[0] === 'string' ? asList(section).find((record) => asObject(record).id === inside[0]) : undefined;
  return listed ? getAt(listed, inside.slice(1)) : getAt(section, inside);
}

function namedIn(mentions: readonly FileMention[]): { json: JsonObject; lines: string[] } {
  return {
    json: mentions.length > 0 ? { named_in: mentions.map(({ file, line }) => ({ file, line })) } : {},
    lines: mentions.map(
      ({ file, line, followsRename }) =>
        `${file}:${line} names its file${followsRename ? ', and follows a rename' : ' by its path'}.`,
    ),
  };
}

type RulesFollowed = Omit<JournalsFollowed, 'data'>;

function rulesReport({ renumbered, toCheck }: RulesFollowed): { json: JsonObject; lines: string[] } {
  const moves = renumbered.map(({ path, from, to }) => ({ at: dotted(path), from, to }));
  const doubts = toCheck.map((path) => ({ at: dotted(path) }));
  return {
    json: { ...(moves.length > 0 && { renumbered: moves }), ...(doubts.length > 0 && { to_check: doubts }) },
    lines: [
      ...moves.map(({ at, from, to }) => `Renumbered ${at}, from stage ${from} to ${to}.`),
      ...doubts.map(({ at }) => `The journal's entries have moved. Check that ${at} still means the right one.`),
    ],
  };
}

function suspectedRenames(project: Project, master: JsonObject, draft: JsonObject): Rename[] {
  if (master === draft) return [];
  const { schemas, tables } = projectContextOf(project);
  const review = reviewOf(master, draft, schemas);
  return review.list.flatMap((difference) => likelyRename(review, draft, difference, tables) ?? []);
}

function jsonArgument(text: string): Json {
  try {
    return parseJson(text, 'The value');
  } catch (error) {
    throw usageFailure(`${toFailure(error).message} A text needs its own quotes, as in '"hello"'.`);
  }
}

export const commands: readonly Command[] = [
  checkCommand,
  {
    usage: 'get <dir> <path>',
    summary: 'print the value at a dotted path, such as enemies.crab.attacks.0.damage',
    run(call) {
      const path = call.argument('path');
      const value = storedValueAt(call, path);
      if (value === undefined)
        throw new Failure('not_found', phrase(`There is nothing at ${path}.`, `Il n’y a rien à ${path}.`), {
          refusal: true,
        });
      return { json: value, text: stringifyJson(value, '  ') };
    },
  },
  {
    usage: 'set <dir> <path> <json>',
    summary: 'write one value to the draft, making missing parents',
    options: { '--if-version <version>': 'refuse unless the draft still has this version' },
    async run(call) {
      const [project, path, value] = [call.project(), call.argument('path'), jsonArgument(call.argument('json'))];
      const { schemas } = projectContextOf(project);
      let followed: RulesFollowed = { renumbered: [], toCheck: [] };
      const version = await draftOf(project).add((data) => {
        const drafted = schemasOf(data, schemas);
        const written = setAt(data, resolvePath(path, data, drafted), value);
        const result = followJournals(data, written, drafted, publishedOf(project).game);
        followed = result;
        return result.data;
      }, call.option('if-version'));
      const rules = rulesReport(followed);
      return {
        json: { version, ...rules.json },
        text: [`Saved to the draft, version ${version}.`, ...rules.lines].join('\n'),
      };
    },
  },
  {
    usage: 'status <dir>',
    summary: 'list what the draft has that is not published',
    run(call) {
      const { value, version, clashes } = draftOf(call.project()).read();
      const { data: master } = masterOf(call.project());
      const changes = differences(master, value);
      const renames = [...recordsRenamed(master, value), ...entriesRenamed(master, value)];
      const all: Conflict[] = [...clashes, ...schemaClashes(value, projectContextOf(call.project()).schemas)];
      const conflicts = all.map(({ path, doubt }) => ({ at: dotted(path), ...(doubt && { doubt: doubt.en }) }));
      return {
        json: {
          version,
          changes: changes.map(({ path, kind, before, after }) => ({
            at: pathText(kind === 'removed' ? master : value, path),
            kind,
            before: before ?? null,
            after: after ?? null,
          })),
          conflicts,
          ...(renames.length > 0 && { renames }),
        },
        text: [
          ...renames.map(
            ({ collection, record, from, to }) =>
              `renamed ${collection}:${record ? `${record}, entry ` : ''}${from} to ${to}`,
          ),
          ...changes.map(describeDifference),
          ...suspectedRenames(call.project(), master, value).map(
            ({ collection, from, to }) =>
              `note If ${collection}:${to} is ${from} under a new id, run "rename <dir> ${collection}:${from} ${to}" before publishing, so that runs and players' saves follow it.`,
          ),
          ...conflicts.map(({ at, doubt }) => `conflict ${at}: ${doubt ?? 'the master changed it too'}`),
          `${changes.length === 0 ? 'Nothing' : counted(changes.length, 'change')} to publish. Version ${version}.`,
        ].join('\n'),
      };
    },
  },
  {
    usage: 'publish <dir>',
    summary: 'validate the draft, then replace the master; exit 1 on errors',
    options: {
      '--keep <side>': 'where the master changed the same value as the draft, keep "draft" or "master"',
      '--only <records...>':
        'publish these changed records, as COLLECTION:ID, with the changes that they need; the rest stays in the draft',
      '--update-addon': 'first update the Godot addon, if it could not read what is published',
    },
    async run(call) {
      const [draft, keep] = [draftOf(call.project()), call.option('keep')];
      if (keep !== undefined && keep !== 'draft' && keep !== 'master')
        throw usageFailure(`--keep takes "draft" or "master", not "${keep}".`);
      if (keep) {
        const side = keep === 'draft' ? 'ours' : 'theirs';
        await draft.settle(() => side);
        await draft.update((data) => settleSchemas(data, projectContextOf(call.project()).schemas, () => side));
      }
      // The words that a take was made from are about to go. A fault here is told by `voice coverage`.
      await (await import('../voice/take-texts')).noteNewTakes(call.project()).catch(() => undefined);
      const suspected = suspectedRenames(call.project(), masterOf(call.project()).data, draft.read().value);
      const { published, findings, notice, part, hasUpdatedAddon } = await draft.publish(
        undefined,
        call.list('only'),
        call.flag('update-addon'),
      );
      if (notice) process.stderr.write(`${notice.en}\n`);
      for (const { collection, from, to } of suspected)
        if (published && (part?.units.has(unitOf([collection, from])) ?? true))
          process.stderr.write(
            `${collection}:${from} was published as deleted. If ${to} is the same record, no run or save follows it until the master's $renames says so.\n`,
          );
      return {
        json: { published, findings: findings.map(reportOf), ...(part && { records: [...part.units] }) },
        text: [
          ...describeFindings(findings),
          ...[...(part?.neededBy ?? [])].map(([unit, by]) => `${unit} goes with it: ${by} needs it.`),
          ...(hasUpdatedAddon ? ['Updated the Godot addon. If the project is open in Godot, reload it.'] : []),
          published ? 'Published.' : 'Not published: the master is unchanged.',
        ].join('\n'),
        status: published ? 0 : 1,
      };
    },
  },
  {
    usage: 'uses <dir> <record>',
    summary: 'list where COLLECTION:ID is used, addresses included',
    async run(call) {
      const [data, record] = [call.data(), recordArgument(call.argument('record'))];
      const uses = usesOf(data, projectContextOf(call.project(), data).schemas, record).map(({ path }) => ({
        at: dotted(path),
      }));
      const named = namedIn(recordMentions(call.project(), record.collection, [record.id]));
      const inGame = (await import('../godot/check-game')).usesInGame(call.project(), data, record);
      if (uses.length + inGame.length === 0) requireRecord(data, record);
      return {
        json: { uses, ...reportOfMentions(inGame), ...named.json },
        text: [
          ...uses.map(({ at }) => at),
          ...inGame.map(describeMention),
          `${counted(uses.length + inGame.length, 'use')}.`,
          ...named.lines,
        ].join('\n'),
      };
    },
  },
  {
    usage: 'rename <dir> <record> <new>',
    summary: 'give COLLECTION:ID a new id everywhere, in the draft',
    options: {
      '--also <paths...>': 'rewrite these other values that equal the old id too',
      '--nodes': 'rewrite the nodes in the game’s scenes now; they then play only once this is published',
    },
    async run(call) {
      const [project, record, id] = [call.project(), recordArgument(call.argument('record')), call.argument('new')];
      const projectContext = projectContextOf(project);
      const { schemas } = projectContext;
      const refusal = tableIdRefusal(projectContext, { ...record, id }, 'rename');
      if (refusal) throw refusal;
      const named = namedIn(recordMentions(project, record.collection, [record.id]));
      const also = call.list('also') ?? [];
      const inGame = (await import('../godot/check-game')).usesInGame(project, draftOf(project).read().value, record);
      let changed = 0;
      let others: string[] = [];
      let built: string[] = [];
      await draftOf(project).update((data) => {
        const drafted = schemasOf(data, schemas);
        const rename = { collection: record.collection, from: record.id, to: id };
        changed = usesOf(data, drafted, record).length + 1;
        built = builtUsesOf(data, drafted, record).map(({ path }) => dotted(path));
        if (also.length === 0 && isUnrecorded(masterOf(project).data, data, schemas, rename))
          return adoptRename(data, drafted, rename);
        const namesakes = namesakesOf(data, drafted, record);
        const picked = namesakes.filter(({ path }) => also.includes(dotted(path)));
        const unknown = also.find((at) => !picked.some(({ path }) => dotted(path) === at));
        if (unknown !== undefined)
          throw usageFailure(`--also: ${unknown} is no other value that equals "${record.id}".`);
        changed += picked.length;
        const renamed = renameWithNamesakes(data, drafted, record, id, picked);
        others = namesakesOf(renamed, drafted, record).map(({ path }) => dotted(path));
        return renamed;
      });
      const isRewritten = call.flag('nodes');
      if (isRewritten) await (await import('../godot/rewrite')).rewriteNodeIds(project, renamesTo(inGame, id));
      const fate = ({ isNode }: Mention): string => {
        if (!isNode) return 'is yours to change';
        return isRewritten ? 'was rewritten' : 'will follow; once published, "godot sync --rewrite" rewrites it';
      };
      return {
        json: {
          changed,
          ...named.json,
          ...(others.length > 0 && { others: others.map((at) => ({ at })) }),
          ...(built.length > 0 && { built: built.map((at) => ({ at })) }),
          ...reportOfMentions(inGame),
        },
        text: [
          `Renamed ${record.id} to ${id} in the draft, with ${counted(changed - 1, 'use')}.`,
          ...others.map((at) => `${at} is also "${record.id}", and was left as it is.`),
          ...built.map((at) => `${at} puts a name together that may be "${record.id}", and would no longer find it.`),
          ...inGame.map((mention) => `${describeMention(mention)} ${fate(mention)}.`),
          ...named.lines,
        ].join('\n'),
      };
    },
  },
  {
    usage: 'export <dir> <collection> <file>',
    summary: 'write a collection of the draft as CSV',
    async run(call) {
      const { exportCollection } = await import('./sheets');
      const rows = await exportCollection(call.project(), call.argument('collection'), call.argument('file'));
      return {
        json: { rows, added: 0, changed: 0 },
        text: `Wrote ${counted(rows, 'row')} to ${call.argument('file')}.`,
      };
    },
  },
  {
    usage: 'import <dir> <collection> <file>',
    summary: 'update a collection of the draft from a CSV file, by id',
    options: { '--new': 'start the collection, with a field for each column' },
    async run(call) {
      const { describeFields, importCollection } = await import('./sheets');
      const { added, changed, ...followed } = await importCollection(
        call.project(),
        call.argument('collection'),
        call.argument('file'),
        { isNew: call.flag('new') },
      );
      const rules = rulesReport(followed);
      return {
        json: { added, changed, ...rules.json },
        text: [
          ...(call.flag('new') ? describeFields(call.project(), call.argument('collection')) : []),
          `${counted(added, 'record')} added and ${changed} changed, in the draft.`,
          ...rules.lines,
        ].join('\n'),
      };
    },
  },
  {
    usage: 'merge <base> <ours> <theirs>',
    summary: 'merge a master, draft, plan or table by field into OURS, as a git merge driver; exit 1 on conflicts',
    options: { '--path <file>': 'where the file stands in its project, which tells the tables that it holds' },
    async run(call) {
      const { mergeFiles } = await import('./git');
      const conflicts = await mergeFiles(
        call.argument('base'),
        call.argument('ours'),
        call.argument('theirs'),
        call.option('path'),
      );
      const side = (value: Json | undefined): string => (value === undefined ? 'removed' : stringifyJson(value));
      return {
        json: {
          conflicts: conflicts.map(({ path, ours, theirs, doubt }) => ({
            at: dotted(path),
            ours,
            theirs,
            doubt: doubt?.en,
          })),
        },
        text:
          conflicts
            .map(
              ({ path, ours, theirs, doubt }) =>
                `conflict ${dotted(path)}: ${doubt?.en ?? `kept ours (${side(ours)}), not theirs (${side(theirs)})`}`,
            )
            .join('\n') || 'Merged.',
        status: conflicts.length > 0 ? 1 : 0,
      };
    },
  },
  {
    usage: 'git-setup <dir>',
    summary: 'make git merge the master, the tables, the draft and the plan by field',
    async run(call) {
      const { installMergeDriver } = await import('./git');
      await installMergeDriver(call.project());
      return {
        json: { installed: true },
        text: 'Git now merges the master, the draft and the plan by field. Commit .gitattributes, and run this once in each clone.',
      };
    },
  },
];
