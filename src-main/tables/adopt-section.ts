import type { JsonObject } from '../../src-shared/change/json';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import { DOUBTS, doubtedGroups, type OfferedTable } from '../../src-shared/tables/api';
import { Project } from '../project/project';
import { adopt } from './adopt';
import { offerIn } from './offer';

/** One kind of thing that `hatchery adopt` finds in a game. */
export interface AdoptSection {
  /** How many it would take, and how many the project has already. */
  readonly count: number;
  readonly earlier: number;
  readonly lines: readonly string[];
  /** Its keys in `--json`. */
  readonly json: JsonObject;
  /** Why each file that cannot be read is left out. */
  readonly skipped: readonly string[];
  take(): Promise<unknown>;
}

const NAMES_SHOWN = 6;

function describe(table: OfferedTable): string[] {
  const { name, file, script, under, count, id, isList, standIns, insteadOf, references } = table;
  const records = translators.en.count(count, ['record', 'records'], ['fiche', 'fiches']);
  const ids = file.includes('*')
    ? 'by file name'
    : isList
      ? id === undefined
        ? 'numbered by place'
        : `by "${id}"`
      : 'by key';
  return [
    `${name}: ${records} ${ids}, in ${file}${under ? ` under "${under.join('.')}"` : ''}${script ? `, of ${script}` : ''}`,
    ...(insteadOf ? [`  It is not named "${insteadOf}": Hatchery has its own.`] : []),
    ...(standIns > 0 ? [`  ${standIns} with an id that is missing or repeated: "hatchery check" lists them.`] : []),
    ...references.map(
      ({ field, collection, except }) =>
        `  ${field} refers to ${collection}${except.length > 0 ? `, except ${except.map((value) => JSON.stringify(value)).join(', ')}` : ''}`,
    ),
  ];
}

/** What is plainly a table, and those named in `also`. */
export function tablesSection(folder: string, also: readonly string[]): AdoptSection {
  const { tables, unread } = offerIn(folder);
  const unknown = also.find((name) => !tables.some((table) => table.name === name));
  if (unknown !== undefined) {
    const words = `--also: there is no table "${unknown}" to adopt. Nothing was written.`;
    throw new Failure('not_found', phrase(words, words), { refusal: true });
  }
  const taken = tables.filter(({ name, doubt }) => !doubt || also.includes(name));
  const others = tables.filter(({ name, doubt }) => doubt && !also.includes(name));
  const earlier = Project.at(folder, { readOnly: true }).tables();
  const groups = doubtedGroups(others).map(([doubt, group]) => {
    const names = group.slice(0, NAMES_SHOWN).map(({ name }) => name);
    return `${DOUBTS[doubt].en} (${group.length}), taken only with --also: ${names.join(', ')}${group.length > names.length ? ', …' : ''}`;
  });
  return {
    count: taken.length,
    earlier: earlier.length,
    lines: [...taken.flatMap(describe), ...groups],
    json: {
      collections: [...earlier, ...taken].map(({ name, file }) => ({ name, file })),
      others: others.length > 0 ? others.map(({ name, file, doubt }) => ({ name, file, doubt })) : undefined,
    },
    skipped: unread.map(({ en }) => en),
    take: () => adopt(folder, taken),
  };
}
