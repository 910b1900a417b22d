import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import type { OfferedTable } from '../../src-shared/tables/api';
import type { Command } from '../project/command';
import { Project } from '../project/project';

function describe({ name, file, under, count, id, isList, standIns, insteadOf, references }: OfferedTable): string[] {
  const records = translators.en.count(count, ['record', 'records'], ['fiche', 'fiches']);
  const ids = isList ? (id === undefined ? 'numbered by place' : `by "${id}"`) : 'by key';
  return [
    `${name}: ${records} ${ids}, in ${file}${under ? ` under "${under.join('.')}"` : ''}`,
    ...(insteadOf ? [`  It is not named "${insteadOf}": Hatchery has its own.`] : []),
    ...(standIns > 0 ? [`  ${standIns} with an id that is missing or repeated: "hatchery check" lists them.`] : []),
    ...references.map(
      ({ field, collection, except }) =>
        `  ${field} refers to ${collection}${except.length > 0 ? `, except ${except.map((value) => JSON.stringify(value)).join(', ')}` : ''}`,
    ),
  ];
}

export const commands: readonly Command[] = [
  {
    usage: 'adopt <dir>',
    summary: 'take every JSON table of a game as a collection, each staying in its own file',
    options: { '--dry-run': 'list the tables, and write nothing' },
    masterOnly: true,
    async run(call) {
      const { adopt, offerIn } = await import('./adopt');
      const folder = call.argument('dir');
      const { tables, unread } = offerIn(folder);
      const skipped = unread.map(({ en }) => en);
      const earlier = Project.at(folder, { readOnly: true }).tables();
      if (tables.length + earlier.length === 0) {
        const words = [`There is no JSON table to adopt in ${folder}. Nothing was written.`, ...skipped].join('\n');
        throw new Failure('not_found', phrase(words, words), { refusal: true });
      }
      const isDry = call.flag('dry-run');
      if (!isDry) await adopt(folder, tables);
      const outcome =
        tables.length === 0
          ? 'No new table.'
          : isDry
            ? 'Nothing was written.'
            : 'hatchery.json lists them. Their files are unchanged.';
      return {
        json: { collections: [...earlier, ...tables].map(({ name, file }) => ({ name, file })), skipped },
        text: [...tables.flatMap(describe), ...skipped.map((why) => `skipped ${why}`), outcome].join('\n'),
      };
    },
  },
];
