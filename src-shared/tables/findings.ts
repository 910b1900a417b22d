import { entriesOf, isObject, type Json, type JsonObject, numberOfKey, own } from '../change/json';
import { memoize, memoizeByRecords } from '../change/memo';
import { type Finding, finding } from '../data/finding';
import type { RecordRef } from '../data/names';
import type { ProjectContext, TableFacts } from '../data/project-context';
import { Failure } from '../messages/failure';
import { type Phrase, phrase } from '../messages/language';
import { fileIdFault } from './file-ids';
import { withoutRepeatMark } from './table';

function idFaultIn({ file, idKind, otherKeys }: TableFacts, id: string): Phrase | undefined {
  if (idKind === 'text' || numberOfKey(id) !== undefined || otherKeys.includes(id)) return undefined;
  return idKind === 'number'
    ? phrase(
        `The ids of ${file} are whole numbers, and "${id}" is not.`,
        `Les identifiants de ${file} sont des nombres entiers, et « ${id} » n’en est pas un.`,
      )
    : noIds(file);
}

function noIds(file: string): Phrase {
  return phrase(
    `The records of ${file} have no id: they are numbered by their place in the list.`,
    `Les fiches de ${file} n’ont pas d’identifiant : elles sont numérotées selon leur place dans la liste.`,
  );
}

/** Why a table's file could not hold this id, for a new record or for one that is renamed. */
export function tableIdRefusal(
  { tables }: ProjectContext,
  { collection, id }: RecordRef,
  use: 'create' | 'rename',
): Failure | undefined {
  const table = own(tables, collection);
  const fault = table?.files
    ? fileIdFault(id, table.file.includes('**'))
    : table && (use === 'rename' && table.idKind === 'place' ? noIds(table.file) : idFaultIn(table, id));
  return fault && new Failure('invalid_id', fault, { refusal: true });
}

function standInFinding(name: string, file: string, key: string): Finding {
  const id = withoutRepeatMark(key);
  return id === ''
    ? finding(
        'repeated_name',
        [name, key],
        `This record has no id in ${file}. Rename it to give it one.`,
        `Cette fiche n’a pas d’identifiant dans ${file}. Renommez-la pour lui en donner un.`,
      )
    : finding(
        'repeated_name',
        [name, key],
        `An earlier record of ${file} has the id "${id}" too. Rename this one to tell them apart.`,
        `Une fiche précédente de ${file} a aussi l’identifiant « ${id} ». Renommez celle-ci pour les distinguer.`,
      );
}

function recordFindings(name: string, table: TableFacts, id: string, record: Json): Finding[] {
  const fault = isObject(record)
    ? idFaultIn(table, id)
    : phrase('Expected a record, between { and }.', 'Attendu : une fiche, entre { et }.');
  return fault ? [finding('invalid_value', [name, id], fault.en, fault.fr)] : [];
}

function checker(name: string, table: TableFacts): (section: Json | undefined) => readonly Finding[] {
  const lost = [
    finding(
      'invalid_value',
      [name],
      `Expected the records of ${table.file}, keyed by id. To stop using that file, remove "${name}" from hatchery.json.`,
      `Attendu : les fiches de ${table.file}, par identifiant. Pour ne plus utiliser ce fichier, retirez « ${name} » de hatchery.json.`,
    ),
  ];
  const ofRecords = memoizeByRecords(
    (records) => [
      ...entriesOf(records).flatMap(([id, record]) => recordFindings(name, table, id, record)),
      ...table.standIns.filter((key) => own(records, key)).map((key) => standInFinding(name, table.file, key)),
    ],
    (_id, before, after) => isObject(before) !== isObject(after),
  );
  return (section) => (isObject(section) ? ofRecords(section) : lost);
}

const checkers = memoize((tables: ProjectContext['tables']) =>
  entriesOf(tables).map(([name, table]) => [name, checker(name, table)] as const),
);

/** What each table's file could not hold, and the records that it does not tell apart. An unchanged list is the same one. */
export function tableFindings(data: JsonObject, { tables }: ProjectContext): (readonly Finding[])[] {
  return checkers(tables).map(([name, check]) => check(own(data, name)));
}
