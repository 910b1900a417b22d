import { asList, asObject, type JsonObject } from '../change/json';
import { type Path, pathTo } from '../change/path';
import { type Finding, finding } from './finding';
import { BASE_SCHEMA, type Format } from './format';
import { idFault } from './names';
import { isSpendable, scriptNodes } from './steps';

/** A name that stands inside a record: a scene's label, a quest's journal entry, or the id of a line or an option. */
export interface InnerName {
  readonly kind: 'label' | 'entry' | 'line';
  /** The scene or quest in which it is unique. Empty for a line's id, which is unique in the game. */
  readonly owner: string;
  readonly name: string;
  readonly path: Path;
}

export interface InnerNames {
  readonly declared: readonly InnerName[];
  /** The labels that the record jumps to. */
  readonly jumps: readonly InnerName[];
}

export function idFindings(id: string, path: Path, format: Format): Finding[] {
  const fault = idFault(id, format);
  return fault
    ? [finding('invalid_value', path, `The id "${id}" ${fault.en}.`, `L’identifiant « ${id} » ${fault.fr}.`)]
    : [];
}

function sceneNames(scene: JsonObject, path: Path, format: Format, findings: Finding[]): InnerNames {
  const [declared, jumps]: [InnerName[], InnerName[]] = [[], []];
  const owner = String(path[1]);
  for (const node of scriptNodes(scene.steps, [...path, 'steps'])) {
    const { kind, type, value, path: at } = node;
    const { name, label, goto, id } = value;
    if (type === 'label' && typeof name === 'string')
      declared.push({ kind: 'label', owner, name, path: [...at, 'name'] });
    if (type === 'goto' && typeof label === 'string')
      jumps.push({
        kind: 'label',
        owner: typeof value.scene === 'string' ? value.scene : owner,
        name: label,
        path: [...at, 'label'],
      });
    if (kind === 'option' && type === 'choice' && typeof goto === 'string')
      jumps.push({ kind: 'label', owner, name: goto, path: [...at, 'goto'] });
    if (!isSpendable(node)) continue;
    if (typeof id === 'string') {
      const idPath = pathTo(at, 'id');
      declared.push({ kind: 'line', owner: '', name: id, path: idPath });
      if (format.version > BASE_SCHEMA) findings.push(...idFindings(id, idPath, format));
    } else if (id === undefined && value.once === true) {
      findings.push(
        finding(
          'invalid_value',
          [...at, 'once'],
          'It happens only once, and so needs an id by which a saved game remembers it.',
          'Cela n’a lieu qu’une fois : il lui faut un identifiant, par lequel une sauvegarde s’en souvient.',
        ),
      );
    }
  }
  return { declared, jumps };
}

/** The names that a record declares and jumps to. Those that are malformed go to `findings`. */
export function innerNames(
  collection: string,
  record: JsonObject,
  path: Path,
  format: Format,
  findings: Finding[],
): InnerNames {
  if (collection === 'story_scenes') return sceneNames(record, path, format, findings);
  const declared = (collection === 'quests' ? asList(record.stages) : []).flatMap((stage, index): InnerName[] => {
    const { id } = asObject(stage);
    return typeof id === 'string'
      ? [{ kind: 'entry', owner: String(path[1]), name: id, path: [...path, 'stages', index, 'id'] }]
      : [];
  });
  for (const { name, path: at } of declared) findings.push(...idFindings(name, at, format));
  return { declared, jumps: [] };
}
