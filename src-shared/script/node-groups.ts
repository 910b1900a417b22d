import { asList, asObject, entriesOf, equal, type Json, type JsonObject, keysOf, own, withKey } from '../change/json';
import { scriptNodes } from '../data/steps';
import { phrase } from '../messages/language';
import type { NameBook } from './names';
import { fieldsOf, type ParsedScript, parseScript } from './parse';
import { printGuard } from './print';
import { type LineProblem, Unprintable } from './problem';
import type { YarnNode } from './yarn-nodes';

// Yarn's node group is stored as a hub scene, whose one step is a group of detours, and a scene for each of its nodes.

/** The scene that a hub's candidate leads to, if that is all it does. */
function memberOf(candidate: Json): string | undefined {
  const [step, more] = asList(asObject(candidate).steps);
  const { scene } = asObject(step);
  return more === undefined && typeof scene === 'string' && equal(step, { type: 'detour', scene }) ? scene : undefined;
}

/** A hub's candidates, by the scene that each leads to. */
export function candidatesOf(scene: Json | undefined): Map<string, JsonObject> {
  const { node_group: isHub, steps } = asObject(scene);
  const options = isHub === true ? asList(asObject(asList(steps)[0]).options) : [];
  return new Map(
    options.flatMap((option) => (memberOf(option) === undefined ? [] : [[memberOf(option) ?? '', asObject(option)]])),
  );
}

/** The scenes that a scene jumps or detours to, once for each step. */
export function scenesEntered(scene: Json | undefined): string[] {
  return scriptNodes(asObject(scene).steps, []).flatMap(({ value }) =>
    (value.type === 'goto' || value.type === 'detour') && typeof value.scene === 'string' ? value.scene : [],
  );
}

/** The hubs that `when:` nodes can say in full, with their candidates. Yarn cannot jump to one node of a group. */
export function nodeGroupsOf(data: JsonObject): Map<string, Map<string, JsonObject>> {
  const scenes = asObject(data.story_scenes);
  const hubs = entriesOf(scenes).filter(([, scene]) => asObject(scene).node_group === true);
  const entries = new Map<string, number>();
  for (const [, scene] of hubs.length > 0 ? entriesOf(scenes) : [])
    for (const id of scenesEntered(scene)) entries.set(id, (entries.get(id) ?? 0) + 1);
  const isFree = (id: string): boolean =>
    entries.get(id) === 1 && own(scenes, id) !== undefined && asObject(own(scenes, id)).node_group !== true;
  return new Map(
    hubs.flatMap(([id, scene]) => {
      const [step, more] = asList(asObject(scene).steps);
      const { type, options } = asObject(step);
      const candidates = candidatesOf(scene);
      const isBare = more === undefined && type === 'group' && keysOf(asObject(step)).length === 2;
      const isWhole = candidates.size > 0 && candidates.size === asList(options).length;
      return isBare && isWhole && [...candidates.keys()].every(isFree) ? [[id, candidates] as const] : [];
    }),
  );
}

/** What follows `when:` for a candidate. Undefined where no header can say it. */
export function printWhen(names: NameBook, candidate: JsonObject): string | undefined {
  try {
    return printGuard(names, candidate).replace(/^if /, '') || 'always';
  } catch (error) {
    if (error instanceof Unprintable) return undefined;
    throw error;
  }
}

/** Reads a `when:` header as the condition of a `=>` line, which means the same. */
export function parseWhen(names: NameBook, { source, line }: YarnNode['when'][number]): ParsedScript {
  const guard = source === 'always' ? '' : /^once\b/.test(source) ? `<<${source}>>` : `<<if ${source}>>`;
  return parseScript(names, [`=> ... ${guard} #silent`], line);
}

function guardOf(headers: readonly ParsedScript[]): JsonObject {
  const guards = headers.flatMap(({ nodes }) => nodes[0]?.children.map(fieldsOf) ?? []);
  const conditions = guards.flatMap((guard) => asList(guard.conditions));
  return { ...(conditions.length > 0 && { conditions }), ...(guards.some(({ once }) => once) && { once: true }) };
}

export interface Member {
  readonly id: string;
  readonly line: number;
  readonly when: readonly ParsedScript[];
  readonly isUntracked: boolean;
  /** Undefined for an export, which is not where the node is kept. */
  readonly file: string | undefined;
}

/** The members that an import speaks for: those that its files brought, and those that the hub had in an export. */
export function membersCovered(hub: Json | undefined, files: ReadonlySet<string>, copy: Json | undefined): Set<string> {
  const exported = candidatesOf(copy);
  return new Set(
    [...candidatesOf(hub)].flatMap(([id, { file }]) => (files.has(String(file)) || exported.has(id) ? id : [])),
  );
}

/**
 * A hub with these members, in the place of the `covered` ones. Its other candidates stay where they are. A candidate
 * keeps its id, by which saves know whether it was seen.
 */
export function hubWith(
  hub: JsonObject,
  members: readonly Member[],
  covered: ReadonlySet<string>,
  earlierNames: NameBook,
  newId: (member: string) => string,
): { scene: JsonObject; warnings: LineProblem[] } {
  const earlier = candidatesOf(hub);
  const brought = members.map(({ id, when, file }) => {
    const guard = guardOf(when);
    const stored = earlier.get(id);
    if (!stored) return { id: newId(id), ...guard, ...(file && { file }), steps: [{ type: 'detour', scene: id }] };
    const was = guardOf([parseWhen(earlierNames, { source: printWhen(earlierNames, stored) ?? '', line: 1 })]);
    return ['conditions', 'once'].reduce(
      (option, key) => (equal(was[key], guard[key]) ? option : withKey(option, key, guard[key])),
      file === undefined || stored.file === file ? stored : withKey(stored, 'file', file),
    );
  });
  const ids = new Set(members.map(({ id }) => id));
  const [group = { type: 'group' }, ...rest] = earlier.size > 0 ? asList(hub.steps).map(asObject) : [];
  const waiting = [...brought];
  const placed = asList(group.options).flatMap((option) => {
    const id = memberOf(option) ?? '';
    return ids.has(id) || covered.has(id) ? waiting.splice(0, 1) : [option];
  });
  const options = [...placed, ...waiting];
  const isUntracked =
    members.every((member) => member.isUntracked) && (options.length === brought.length || hub.untracked === true);
  const scene = withKey(withKey(hub, 'node_group', true), 'steps', [withKey(group, 'options', options), ...rest]);
  const dropped = [...covered].filter((id) => !ids.has(id)).join(', ');
  const words = phrase(
    `These scenes stay in the project, but leave this node group, since their file no longer has them: ${dropped}.`,
    `Ces scènes restent dans le projet, mais quittent ce groupe de nœuds, car leur fichier ne les contient plus : ${dropped}.`,
  );
  return {
    scene: isUntracked === (hub.untracked === true) ? scene : withKey(scene, 'untracked', isUntracked || undefined),
    warnings: dropped === '' ? [] : [{ line: members[0]?.line ?? 1, words }],
  };
}
