import {
  asList,
  asObject,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonObject,
  withKey,
} from '../change/json';
import { became } from '../change/lineage';
import type { Path } from '../change/path';
import { BASE_SCHEMA, type Format } from '../data/format';
import { optionsKey } from '../data/steps';

/**
 * A scene in the shape that a script shows, which is not always the stored one: an option's `goto` is the last step of
 * its body, a command's conditions are an `if` around it, and the labels of schema 92 are bodies again.
 */
export interface TreeNode {
  /** What is stored for it, children and all, as far as they have not changed. */
  readonly value: Json;
  readonly children: readonly TreeNode[];
  /** Where it is stored, from the scene's `steps`. */
  readonly path?: Path | undefined;
  /** `guard`: an `if` that is stored as its one step's conditions. `field`: a jump that is stored as its option's `goto`. */
  readonly storedAs?: 'guard' | 'field' | undefined;
}

const bodyLabel = (option: JsonObject): string => `${option.id}_then`;
const endLabel = (option: JsonObject): string => `${option.id}_done`;
const jumpTo = (label: string): JsonObject => ({ type: 'goto', label });
const labelNamed = (name: string): JsonObject => ({ type: 'label', name });

function optionTree(option: Json, path: Path, type: Json | undefined, body: readonly TreeNode[]): TreeNode {
  const { goto } = asObject(option);
  const jumps = type === 'choice' && typeof goto === 'string';
  const jump: TreeNode[] = jumps
    ? [{ value: jumpTo(goto), children: [], path: [...path, 'goto'], storedAs: 'field' }]
    : [];
  return { value: option, path, children: [...body, ...jump] };
}

function stepTree(value: Json, path: Path): TreeNode {
  const step = asObject(value);
  const key = optionsKey(step.type);
  const children = asList(key && step[key]).map((option, rank) => {
    const at = [...path, key ?? '', rank];
    const body = asList(asObject(option).steps).map((inner, index) => stepTree(inner, [...at, 'steps', index]));
    return optionTree(option, at, step.type, body);
  });
  if (step.type === 'line' || asList(step.conditions).length === 0) return { value, path, children };
  const branch = {
    value: { conditions: step.conditions },
    path: [...path, 'conditions'],
    children: [{ value, path, children }],
  };
  return { value: { type: 'if' }, children: [branch], storedAs: 'guard' };
}

/** Reads back the bodies that `flatten` laid out after the choice at `start`. Gives the index that follows them. */
function nestedChoice(steps: readonly Json[], start: number, limit: number): [TreeNode, number] | undefined {
  const choice = asObject(steps[start]);
  const options = choice.type === 'choice' ? asList(choice.options).map(asObject) : [];
  const owners = options.filter((option) => typeof option.id === 'string' && option.goto === bodyLabel(option));
  const [first] = owners;
  if (!first) return undefined;
  const places = [...owners.map(bodyLabel), endLabel(first)].map((name) =>
    steps.findIndex((step, index) => index > start && index < limit && equal(step, labelNamed(name))),
  );
  if (places.some((place, rank) => place <= (places[rank - 1] ?? start))) return undefined;
  const children = options.map((option, rank): TreeNode => {
    const [path, owner] = [[start, 'options', rank], owners.indexOf(option)];
    if (owner < 0)
      return optionTree(
        option.goto === endLabel(first) ? withKey(option, 'goto', undefined) : option,
        path,
        'choice',
        [],
      );
    const [from = 0, to = 0] = places.slice(owner);
    return { value: option, path, children: nest(steps, from + 1, owner === owners.length - 1 ? to : to - 1) };
  });
  const [node, end] = [{ value: choice, path: [start], children }, (places.at(-1) ?? start) + 1];
  return equal(flatten([node]), steps.slice(start, end)) ? [node, end] : undefined;
}

function nest(steps: readonly Json[], from: number, to: number): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (let index = from; index < to; ) {
    const value = steps[index] ?? null;
    const { type, options } = asObject(value);
    const plainOptions = (): TreeNode[] =>
      asList(type === 'choice' ? options : []).map((option, rank) =>
        optionTree(option, [index, 'options', rank], type, []),
      );
    const [node, next] = nestedChoice(steps, index, to) ?? [
      { value, path: [index], children: plainOptions() },
      index + 1,
    ];
    nodes.push(node);
    index = next;
  }
  return nodes;
}

export function treeOf(steps: Json | undefined, format: Format): TreeNode[] {
  const list = asList(steps);
  return format.version === BASE_SCHEMA
    ? nest(list, 0, list.length)
    : list.map((step, index) => stepTree(step, [index]));
}

/** The label of a jump that an option's `goto` can hold. One that was stored as a step stays one. */
function fieldJump(node: TreeNode | undefined): string | undefined {
  const { label } = asObject(node?.value);
  const mayFold = node?.storedAs === 'field' || node?.path === undefined;
  return mayFold && typeof label === 'string' && equal(node?.value, jumpTo(label)) ? label : undefined;
}

function withChanged(value: JsonObject, key: string, member: Json | undefined): JsonObject {
  return value[key] === member ? value : became(value, withKey(value, key, member));
}

/** An empty list is left out, unless it was there. */
function withItems(value: JsonObject, key: string, items: readonly Json[]): JsonObject {
  const before = asList(value[key]);
  if (before.length === items.length && items.every((item, index) => item === before[index])) return value;
  return became(value, withKey(value, key, items.length > 0 ? items : undefined));
}

function withJump(option: JsonObject, label: string | undefined): JsonObject {
  return label === undefined && typeof option.goto !== 'string' ? option : withChanged(option, 'goto', label);
}

/** Whether an option of schema 92 needs labels, and so an id to name them after. */
export function hasBody({ children }: Pick<TreeNode, 'children'>): boolean {
  return children.length > (fieldJump(children[0]) === undefined ? 0 : 1);
}

/** Schema 92 has no bodies: each stands after the choice, under a label, and jumps to where they all end. */
function flatten(nodes: readonly TreeNode[]): Json[] {
  return nodes.flatMap(({ value, children }): Json[] => {
    if (!isObject(value) || children.length === 0) return [value];
    const owners = children.filter(hasBody);
    const end = owners[0] && endLabel(asObject(owners[0].value));
    const options = children.map((option) => {
      if (!isObject(option.value)) return option.value;
      return withJump(option.value, hasBody(option) ? bodyLabel(option.value) : (fieldJump(option.children[0]) ?? end));
    });
    const choice = withItems(value, 'options', options);
    if (end === undefined) return [choice];
    // A choice with no open option is skipped, and must not fall into the first body.
    const maySkip = options.every((option) => asList(asObject(option).conditions).length > 0);
    const bodies = owners.flatMap((owner, rank) => [
      ...(rank > 0 || maySkip ? [jumpTo(end)] : []),
      labelNamed(bodyLabel(asObject(owner.value))),
      ...flatten(owner.children),
    ]);
    return [choice, ...bodies, labelNamed(end)];
  });
}

function storedOption({ value, children }: TreeNode, type: Json | undefined): Json {
  if (!isObject(value)) return value;
  if (type !== 'choice')
    return withItems(
      value,
      'steps',
      children.map((child) => storedStep(child)),
    );
  const label = fieldJump(children.at(-1));
  const body = label === undefined ? children : children.slice(0, -1);
  return withItems(
    withJump(value, label),
    'steps',
    body.map((child) => storedStep(child)),
  );
}

/** `conditions` are those of the guard around it. Without one, only a line keeps its own. */
function storedStep({ value, children, storedAs, path }: TreeNode, conditions?: Json): Json {
  if (!isObject(value)) return value;
  if (storedAs === 'guard') {
    const [branch] = children;
    const [step, head] = [branch?.children[0], asObject(branch?.value)];
    const isBare = entriesOf(value).length === 1 && entriesOf(head).length === 1 && isList(head.conditions);
    const isAlone = children.length === 1 && branch?.children.length === 1;
    const { type, conditions: own } = asObject(step?.value);
    const isFree = step?.path !== undefined || own === undefined;
    if (step && isBare && isAlone && isFree && !step.storedAs && type !== 'line')
      return storedStep(step, head.conditions);
  }
  const key = optionsKey(value.type);
  const isGuarded = path !== undefined && value.type !== 'line' && asList(value.conditions).length > 0;
  const step = isGuarded || conditions ? withChanged(value, 'conditions', conditions) : value;
  return key && children.length > 0
    ? withItems(
        step,
        key,
        children.map((option) => storedOption(option, value.type)),
      )
    : step;
}

/** The reverse of `treeOf`. What has not changed keeps its identity. */
export function stepsOf(tree: readonly TreeNode[], format: Format): Json[] {
  return format.version === BASE_SCHEMA ? flatten(tree) : tree.map((node) => storedStep(node));
}
