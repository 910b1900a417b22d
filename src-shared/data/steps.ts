import { asList, isObject, type Json, type JsonObject } from '../change/json';
import { type Path, pathTo } from '../change/path';

/** A step of a scene, or one of a step's options or branches. */
export interface ScriptNode {
  readonly kind: 'step' | 'option';
  readonly value: JsonObject;
  readonly path: Path;
  /** The `type` of the step, or of the step that the option belongs to. */
  readonly type: Json | undefined;
}

/** The key under which a step of this type holds its options or branches. */
export function optionsKey(type: Json | undefined): 'options' | 'branches' | undefined {
  if (type === 'if') return 'branches';
  return type === 'choice' || type === 'random' || type === 'group' ? 'options' : undefined;
}

/** Every step and option of a script, at any depth, in reading order. `path` leads to the list `steps`. */
export function scriptNodes(steps: Json | undefined, path: Path, nodes: ScriptNode[] = []): ScriptNode[] {
  asList(steps).forEach((step, index) => {
    if (!isObject(step)) return;
    const [{ type }, place] = [step, pathTo(path, index)];
    nodes.push({ kind: 'step', value: step, path: place, type });
    const key = optionsKey(type);
    if (key === undefined) return;
    asList(step[key]).forEach((option, rank) => {
      if (!isObject(option)) return;
      const at = pathTo(place, key, rank);
      nodes.push({ kind: 'option', value: option, path: at, type });
      if (option.steps !== undefined) scriptNodes(option.steps, pathTo(at, 'steps'), nodes);
    });
  });
  return nodes;
}

/** A line, an option or a branch: what may have an `id`, and be `once`. */
export function isSpendable({ kind, type }: ScriptNode): boolean {
  return kind === 'option' || type === 'line';
}
