import { asObject, type JsonObject, keysOf, own } from '../change/json';
import { BASE_SCHEMA, formatOf } from '../data/format';
import { idFault, proposeId, slug, textIn } from '../data/names';
import { scriptNodes } from '../data/steps';
import { phrase } from '../messages/language';
import { isIdentifier } from './expression';
import { freeName } from './named-values';
import { nameBookOf, type Titles, toIdentifier } from './names';
import { candidatesOf, nodeGroupsOf, printWhen } from './node-groups';
import { type LineProblem, needsUpgrade } from './problem';
import { printScript } from './read-script';
import { decodeId } from './statement';
import type { YarnNode } from './yarn-nodes';

/** A scene's title is its id, or the nearest free word to it where Yarn would not take that. */
export function titlesOf(data: JsonObject): Titles {
  const scenes = asObject(data.story_scenes);
  const taken = new Set(keysOf(scenes));
  const byId = new Map(
    keysOf(scenes).map((id) => {
      const title = isIdentifier(id) ? id : freeName(toIdentifier(id), (one) => taken.has(one));
      taken.add(title);
      return [id, title];
    }),
  );
  for (const [hub, members] of nodeGroupsOf(data))
    for (const id of members.keys()) {
      const { subtitle } = asObject(asObject(own(scenes, id)).headers);
      if (typeof subtitle === 'string' && isIdentifier(subtitle)) byId.set(id, `${byId.get(hub)}.${subtitle}`);
    }
  return { byId, ids: new Map([...byId].map(([id, title]) => [title, id])) };
}

/** The stored scene of each node of a group that has nothing else to be known by: the one that says most of its lines. */
function matchMembers(
  scenes: JsonObject,
  nodes: readonly YarnNode[],
  free: readonly string[],
  language: string,
): Map<YarnNode, string> {
  const bodies = nodes.map(({ body }) => body.join('\n'));
  const pairs = free.flatMap((id) => {
    const marks = scriptNodes(asObject(own(scenes, id)).steps, []).flatMap(({ value }) => [
      ...(typeof value.id === 'string' ? [`#line:${value.id}`] : []),
      ...textIn(value.text, language)
        .split(/\{[^{}]*\}/)
        .filter((words) => words.trim() !== ''),
    ]);
    const total = marks.filter((mark) => !mark.startsWith('#line:')).join('').length;
    return nodes.map((node, rank) => {
      const shared = marks.filter((mark) => bodies[rank]?.includes(mark)).join('').length;
      return { id, node, shared: shared * 2 > total ? shared : 0 };
    });
  });
  const found = new Map<YarnNode, string>();
  const left = new Set(free);
  for (const { id, node } of pairs.filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared))
    if (!found.has(node) && left.delete(id)) found.set(node, id);
  // As many rewritten nodes as lost ones are those, in order.
  const others = nodes.filter((node) => !found.has(node));
  if (others.length === left.size)
    for (const [rank, id] of [...left].entries()) if (others[rank]) found.set(others[rank], id);
  return found;
}

const wordsOf = (lines: readonly string[]): string =>
  lines.flatMap((line) => line.replace(/#line:\S+|\/\/.*/g, '').match(/[\p{L}\d]+/gu) ?? []).join(' ');

/** A member from another file is only a node that surely is it: one with a tag of its lines, or with its very words. */
function movedMembers(
  data: JsonObject,
  hub: string,
  nodes: readonly YarnNode[],
  members: readonly string[],
  language: string,
): Map<YarnNode, string> {
  const scenes = asObject(data.story_scenes);
  const candidates = candidatesOf(own(scenes, hub));
  const shown = nodes.map((node) => ({
    node,
    tags: node.body.flatMap((line) => /#line:(\S+)/.exec(line)?.slice(1).map(decodeId) ?? []),
    when: wordsOf([node.when.map(({ source }) => source).join(' and ')]),
    body: wordsOf(node.body.filter((line) => !/^\s*<<declare /.test(line))),
  }));
  const found = new Map<YarnNode, string>();
  for (const id of members) {
    const { steps } = asObject(own(scenes, id));
    const lines = new Set(scriptNodes(steps, []).map(({ value }) => value.id));
    const when = wordsOf([printWhen(nameBookOf(data, language), candidates.get(id) ?? {}) ?? '']);
    const body = wordsOf(printScript(steps, { data, language }).split('\n'));
    const same = shown.find(
      (one) =>
        !found.has(one.node) && (one.tags.some((tag) => lines.has(tag)) || (one.when === when && one.body === body)),
    );
    if (same) found.set(same.node, id);
  }
  return found;
}

export interface SceneIds {
  readonly ofNode: ReadonlyMap<YarnNode, string>;
  /** The node groups, by the id of their hub. */
  readonly groups: ReadonlyMap<string, readonly YarnNode[]>;
  /** Those of the project's scenes too. */
  readonly titles: Titles;
}

/** The scene of each node. A title that this schema would not take as an id, such as `Start` in 92, gives `start`. */
export function sceneIds(
  data: JsonObject,
  nodes: readonly YarnNode[],
  language: string,
  coveredIn: (hub: string, title: string) => ReadonlySet<string>,
  errors: LineProblem[],
): SceneIds {
  const format = formatOf(data);
  const scenes = asObject(data.story_scenes);
  const known = titlesOf(data);
  const ids = new Map<string, string>();
  const ofNode = new Map<YarnNode, string>();
  const groups = new Map<string, YarnNode[]>();
  const used = new Set<string>();
  const refuse = ({ line }: YarnNode, en: string, fr: string): void =>
    void errors.push({ line, words: phrase(en, fr) });
  const idFor = (wanted: string): string =>
    own(scenes, wanted) !== undefined || !idFault(wanted, format)
      ? wanted
      : slug(wanted) || proposeId(wanted, (one) => used.has(one), 'scene');
  const claim = (node: YarnNode, title: string | undefined, id: string): string => {
    if (used.has(id) || (title !== undefined && ids.has(title)))
      refuse(
        node,
        `An earlier node is already ${title ?? id}. Nodes may share a title only if each has a “when:” header, and no two the same subtitle.`,
        `Un nœud précédent est déjà ${title ?? id}. Des nœuds ne partagent un titre que si chacun a un en-tête « when: », avec des sous-titres distincts.`,
      );
    if (title !== undefined) ids.set(title, id);
    used.add(id);
    return id;
  };

  for (const node of nodes) {
    const { title, headers, when, line } = node;
    const group = groups.get(ids.get(title) ?? '');
    if (when.length === 0)
      ofNode.set(node, claim(node, title, idFor(headers.id === undefined ? title : decodeId(headers.id))));
    else if (group) group.push(node);
    else groups.set(claim(node, title, known.ids.get(title) ?? idFor(title)), [node]);
    if (format.version === BASE_SCHEMA && (when.length > 0 || headers.tracking === 'never'))
      errors.push({ line, words: needsUpgrade('“when:” or “tracking: never”', '« when: » ou « tracking: never »') });
  }

  for (const [hub, members] of groups) {
    const stored = [...candidatesOf(own(scenes, hub)).keys()];
    const isTaken = (id: string): boolean => used.has(id) || own(scenes, id) !== undefined;
    for (const node of members) {
      const { id, subtitle } = node.headers;
      const title = subtitle ? `${node.title}.${subtitle}` : undefined;
      const plain = `${hub}_${toIdentifier(subtitle ?? '').replace(/^_(?=\d)/, '')}`;
      const named = title && (known.ids.get(title) ?? (stored.includes(plain) ? plain : freeName(plain, isTaken)));
      if (id !== undefined || named)
        ofNode.set(node, claim(node, title, id === undefined ? named || '' : idFor(decodeId(id))));
    }
    const nameless = members.filter((node) => !ofNode.has(node));
    const covered = coveredIn(hub, members[0]?.title ?? '');
    const free = stored.filter((id) => !used.has(id));
    const elsewhere = free.filter((id) => !covered.has(id));
    const moved = movedMembers(data, hub, nameless, elsewhere, language);
    const others = nameless.filter((node) => !moved.has(node));
    const mine = free.filter((id) => covered.has(id));
    const found = new Map([...moved, ...matchMembers(scenes, others, mine, language)]);
    let rank = 1;
    for (const node of nameless) {
      while (isTaken(`${hub}_${rank}`)) rank++;
      ofNode.set(node, claim(node, undefined, found.get(node) ?? `${hub}_${rank}`));
    }
  }

  const byId = new Map([
    ...[...known.byId].filter(([, title]) => !ids.has(title)),
    ...[...ids].map(([title, id]) => [id, title] as const),
  ]);
  // A node of a group that has no subtitle can only be named by its id.
  const members = [...ofNode.values()].map((id) => [id, id] as const);
  return { ofNode, groups, titles: { byId, ids: new Map([...members, ...known.ids, ...ids]) } };
}
