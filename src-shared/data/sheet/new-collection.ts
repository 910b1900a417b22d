import type { Json, JsonObject } from '../../change/json';
import { Failure } from '../../messages/failure';
import { phrase } from '../../messages/language';
import { schemasOf, withSchema } from '../draft/schemas';
import { type Field, labelFromKey } from '../fields';
import { inferField } from '../infer';
import { fold, proposeId, slug } from '../names';
import { isNameTaken } from '../record-fields';
import { type TeamField, teamFieldOf, withTeamFields } from '../team-fields';
import { idRefusal } from '../uses';
import { readCell, unguardFormula } from './cells';
import { readAnySheet, type Sheet, unpadded } from './grid';
import { type Imported, importRows, type SheetSource } from './import';
import { decimalMarkOf } from './numbers';

const TRANSLATED: Field = { kind: 'any', role: 'text' };

/** `maxHp` and `stats.hp` are keys already; `Max HP` is a label, whose key is `max_hp`. */
function keyOf(heading: string): string {
  if (['name', 'nom'].includes(fold(heading))) return 'name';
  if (/^[a-z_]\w*(\.[\w-]+)*$/.test(heading)) return heading;
  return slug(heading) || heading.replaceAll('.', '_');
}

/** The type that every cell of a column fits, so that `12` beside `many` stays a text. */
function columnField(cells: readonly string[], delimiter: string): Field {
  const mark = decimalMarkOf(cells, delimiter);
  const readAs = (field: Field | undefined, unreadable: Json): Json[] =>
    cells.map((cell) => {
      try {
        return readCell(cell, field, {}, mark) ?? null;
      } catch {
        return unreadable;
      }
    });
  // With no field, only an ambiguous number such as `1,200` throws. It counts as a number, and the import reports it.
  const field = inferField(readAs(undefined, 0));
  if (field.kind !== 'any' && field.kind !== 'string') return field;
  return inferField(readAs({ kind: 'boolean' }, '')).kind === 'boolean' ? { kind: 'boolean' } : { kind: 'string' };
}

function fieldsOf({ header, rows, delimiter }: Sheet, keys: readonly string[]): TeamField[] {
  const fields = new Map<string, TeamField>();
  for (const [index, dotted] of keys.entries()) {
    const [key = '', part] = dotted.split('.');
    if (key === '' || key === 'id') continue;
    const heading = unguardFormula(header.cells[index] ?? '').trim();
    const label = heading === dotted ? labelFromKey(key).en : heading;
    const isTranslated = part === 'en' || part === 'fr' || (key === 'name' && part === undefined);
    const cells = rows.map((row) => row.cells[index] ?? '');
    if (isTranslated) fields.set(key, teamFieldOf(key, label, TRANSLATED));
    else if (!fields.has(key))
      fields.set(key, teamFieldOf(key, label, part === undefined ? columnField(cells, delimiter) : { kind: 'any' }));
  }
  return [...fields.values()];
}

/** With no `id` column, each row's id is made from its name, or else from its first cell. */
function withIds({ header, rows, delimiter }: Sheet): Sheet {
  if (header.cells.includes('id')) return { header, rows, delimiter };
  const source = Math.max(
    0,
    header.cells.findIndex((key) => key.split('.')[0] === 'name'),
  );
  const taken = new Set<string>();
  return {
    delimiter,
    header: { ...header, cells: ['id', ...header.cells] },
    rows: rows.map((row) => {
      const id = proposeId(row.cells[source] ?? '', (candidate) => taken.has(candidate));
      taken.add(id);
      return { ...row, cells: [id, ...row.cells] };
    }),
  };
}

/** Starts a collection in the draft from a spreadsheet: a record for each row, and a schema with a field for each column. */
export function startCollection(
  data: JsonObject,
  published: JsonObject,
  source: SheetSource,
  title = labelFromKey(source.collection).en,
): Imported {
  const { collection, text, file } = source;
  const refusal = idRefusal({}, { collection, id: collection });
  if (refusal) throw refusal;
  if (isNameTaken(data, schemasOf(data, published), collection))
    throw new Failure('id_taken', phrase(`The game already has "${collection}".`, `Le jeu a déjà « ${collection} ».`), {
      refusal: true,
    });
  const sheet = readAnySheet(text, file);
  const keys = sheet.header.cells.map((cell) => keyOf(unguardFormula(cell).trim()));
  const schema = withTeamFields(undefined, { title, fields: fieldsOf(sheet, keys), was: [], language: 'en' });
  const defined = withSchema(data, published, collection, schema);
  const keyed = withIds({ ...unpadded(sheet), header: { ...sheet.header, cells: keys } });
  return importRows(defined, schemasOf(defined, published), source, keyed);
}
