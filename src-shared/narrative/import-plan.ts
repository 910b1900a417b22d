import { asObject, entriesOf, isObject, type JsonObject, objectOf } from '../change/json';
import { parseJson } from '../change/parse';
import { setAt } from '../change/path';
import { conform } from '../data/conform';
import { faultWords } from '../data/fault-words';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { ALL_TABLES, PLAN_VERSION, planSchema } from './plan';

/** Reads an exported plan, or refuses it with the cause and the place. */
export function parsePlan(text: string, file: string): JsonObject {
  const refuse = (en: string, fr: string): Failure =>
    new Failure('invalid_plan', phrase(`${file}: ${en}`, `${file} : ${fr}`));
  const value = parseJson(text, file);
  if (!isObject(value) || value.plan_version === undefined)
    throw refuse('this is not a plan: it has no plan_version.', 'ce n’est pas un plan : plan_version manque.');
  if (typeof value.plan_version === 'number' && value.plan_version > PLAN_VERSION) {
    throw refuse(
      `it has format ${value.plan_version}. Update Hatchery to import it.`,
      `il est au format ${value.plan_version}. Mettez Hatchery à jour pour l’importer.`,
    );
  }
  const conformed = conform(planSchema, value);
  const [fault] = conformed.faults;
  if (fault)
    throw refuse(
      `${fault.path.join('.')}: ${faultWords(fault).en}`,
      `${fault.path.join('.')} : ${faultWords(fault).fr}`,
    );
  return conformed.value ?? value;
}

/** Adds all that an imported plan holds. Where both have the same card, the imported one wins. */
export function withImported(data: JsonObject, imported: JsonObject): JsonObject {
  return ALL_TABLES.reduce((result, table) => {
    const added = entriesOf(asObject(imported[table]));
    return added.length === 0
      ? result
      : setAt(result, [table], objectOf([...entriesOf(asObject(data[table])), ...added]));
  }, data);
}
