import { Batch } from '../change/batch';
import { asObject, equal, type JsonObject, own } from '../change/json';
import { getAt } from '../change/path';
import { formatOf } from '../data/format';
import { idFault, proposeId, type RecordRef, slug } from '../data/names';
import { phrase } from '../messages/language';
import { type DoubtfulLine, idOfLine, matchScript, readBack, tagOf } from './line-sources';
import { NameBook } from './names';
import { allNodes, fieldsOf, type ParsedScript, parseScript } from './parse';
import { type LineProblem, refusedFile } from './problem';
import { LineIds, type ScriptContext } from './read-script';
import { decodeId, encodeId } from './statement';
import { createNames, unknownNames, unknownWords, withDeclaration } from './unknown-names';
import { titlesOf } from './yarn-export';
import { splitYarn, type YarnNode } from './yarn-nodes';
import { sceneOfNode } from './yarn-scene';

export interface YarnImport {
  readonly data: JsonObject;
  /** Counts of scenes. */
  readonly added: number;
  readonly changed: number;
  /** The speakers and variables that were made. */
  readonly created: readonly { readonly collection: string; readonly name: string }[];
  /** What was stored, but does not play quite as in Yarn. */
  readonly warnings: readonly LineProblem[];
  /** The lines that may be rewordings of stored ones. Each is a new line, unless `reworded` has its number. */
  readonly doubts: readonly DoubtfulLine[];
}

const CREATED = ['characters', 'facts'];
const keyOf = ({ collection, id }: RecordRef): string => `${collection}:${id}`;

/** The scene of each title. A title that this schema would not take as an id, such as `Start` in 92, gives `start`. */
function sceneIds(data: JsonObject, nodes: readonly YarnNode[], errors: LineProblem[]): Map<string, string> {
  const [format, scenes] = [formatOf(data), asObject(data.story_scenes)];
  const [ids, used] = [new Map<string, string>(), new Set<string>()];
  for (const { title, headers, line } of nodes) {
    const wanted = headers.id === undefined ? title : decodeId(headers.id);
    const isKept = own(scenes, wanted) !== undefined || !idFault(wanted, format);
    const id = isKept ? wanted : slug(wanted) || proposeId(wanted, (one) => used.has(one), 'scene');
    if (ids.has(title) || used.has(id))
      errors.push({
        line,
        words: phrase(
          `An earlier node is already the scene ${id}. Node groups cannot be stored.`,
          `Un nœud précédent est déjà la scène ${id}. Les groupes de nœuds ne peuvent pas être stockés.`,
        ),
      });
    ids.set(title, id);
    used.add(id);
  }
  return ids;
}

function lineTags(script: ParsedScript): { id: string; line: number }[] {
  return allNodes(script.nodes).flatMap((node) => {
    const id = tagOf(node);
    return id === undefined ? [] : { id, line: node.line };
  });
}

/** A `#line:` tag may stand once, or as often as the scenes that the file replaces already had it. */
function repeatedIds(
  scripts: readonly ParsedScript[],
  replaced: readonly ParsedScript[],
  taken: ReadonlySet<string>,
): LineProblem[] {
  const allowed = new Map<string, number>();
  for (const { id } of replaced.flatMap(lineTags)) allowed.set(id, (allowed.get(id) ?? 0) + 1);
  return scripts.flatMap(lineTags).flatMap(({ id, line }) => {
    const left = allowed.get(id) ?? (taken.has(id) ? 0 : 1);
    allowed.set(id, left - 1);
    return left > 0
      ? []
      : { line, words: phrase(`Another line has the id ${id}.`, `Une autre réplique a l’identifiant ${id}.`) };
  });
}

function chanceWarnings({ nodes }: ParsedScript): LineProblem[] {
  const words = phrase(
    'Any of these lines that holds may be picked, where Yarn would by default prefer those with more conditions.',
    'Chacune de ces répliques peut être tirée si elle est possible, là où Yarn préférerait par défaut celles qui ont le plus de conditions.',
  );
  return allNodes(nodes)
    .filter(
      ({ kind, children }) =>
        kind === 'random' && children.some((one) => fieldsOf(one).conditions || fieldsOf(one).once),
    )
    .map(({ line }) => ({ line, words }));
}

function floorWarnings(data: JsonObject, { mentions }: ParsedScript): LineProblem[] {
  return mentions
    .filter(({ goesNegative, id }) => goesNegative && getAt(data, ['facts', id, 'min']) === undefined)
    .map(({ line, name }) => ({
      line,
      words: phrase(`$${name} never goes below 0.`, `$${name} ne descend jamais sous 0.`),
    }));
}

/** For where nobody can be asked: what was done with a doubtful line, and how to say otherwise. */
export function doubtWarning({ line, earlierWords, earlier }: DoubtfulLine): LineProblem {
  const id = idOfLine(earlier);
  const tag = id === undefined ? undefined : `#line:${encodeId(id)}`;
  const words = phrase(
    `This is taken as a new line. If it rewords “${earlierWords}”, discard the import, then ${tag ? `end the line with ${tag}` : 'import the file in the studio, which asks'}.`,
    `C’est pris pour une nouvelle réplique. Si elle reformule « ${earlierWords} », abandonnez l’import, puis ${tag ? `terminez la ligne par ${tag}` : 'importez le fichier dans le studio, qui pose la question'}.`,
  );
  return { line, words };
}

/** The game with a `.yarn` file's nodes as scenes. What cannot be stored refuses the whole file, by line. */
export function importYarn(
  context: ScriptContext,
  text: string,
  file: string,
  reworded: ReadonlySet<number> = new Set(),
): YarnImport {
  const yarn = splitYarn(text);
  const [errors, language, { languages }] = [[...yarn.errors], yarn.language ?? context.language, context];
  const ids = sceneIds(context.data, yarn.nodes, errors);
  const known = titlesOf(context.data);
  const titles = {
    byId: new Map([
      ...[...known].filter(([, title]) => !ids.has(title)),
      ...[...ids].map(([title, id]) => [id, title] as const),
    ]),
    ids: new Map([...[...known].map(([id, title]) => [title, id] as const), ...ids]),
  };
  const namesIn = (data: JsonObject): NameBook => new NameBook(data, language, titles);
  const readAll = (names: NameBook): ParsedScript[] =>
    yarn.nodes.map(({ body, bodyLine }) => parseScript(names, body, bodyLine));
  const first = namesIn(context.data);
  const scenes = yarn.nodes.map(({ title, headers }) => {
    const id = ids.get(title) ?? title;
    const stored = own(first.records('story_scenes'), id);
    const base = asObject(stored ?? yarn.copies.get(title) ?? (id === title || headers.id ? {} : { name: title }));
    return { id, headers, stored, base, earlier: readBack(first, base.steps, true) };
  });

  let scripts = readAll(first);
  const replaced = scenes.filter(({ stored }) => stored !== undefined).map(({ earlier }) => earlier.parsed);
  // A name that the project's own scene already lacks is no fault of the file.
  const lacking = new Set(replaced.flatMap(({ mentions }) => mentions.filter(({ exists }) => !exists).map(keyOf)));
  const fresh = scripts.map((script) => ({
    ...script,
    mentions: script.mentions.filter((one) => !lacking.has(keyOf(one))),
  }));
  const created = unknownNames(fresh).filter(({ collection }) => CREATED.includes(collection));
  const lineIds = new LineIds(context.data);
  const problems = [
    ...errors,
    ...scripts.flatMap((script) => script.errors),
    ...repeatedIds(scripts, replaced, lineIds.taken),
    ...fresh
      .flatMap(({ mentions }) => mentions.filter(({ exists, collection }) => !exists && !CREATED.includes(collection)))
      .map((mention) => ({ line: mention.line, words: unknownWords(mention) })),
  ];
  if (problems.length > 0) throw refusedFile('script_refused', file, problems);

  const declared = scripts.flatMap(({ declarations }) => declarations).reduce(withDeclaration, context.data);
  const data = created.length > 0 ? createNames({ data: declared, language, languages }, created) : declared;
  const names = namesIn(data);
  if (data !== context.data) scripts = readAll(names);
  const homes = new Map(scripts.flatMap((script, rank) => lineTags(script).map(({ id }) => [id, rank] as const)));
  for (const id of homes.keys()) lineIds.taken.add(id);
  const lines = new Map(
    scenes.flatMap(({ earlier }) => [...earlier.sources.values()].map((source) => [idOfLine(source), source] as const)),
  );

  const batch = new Batch(data);
  const warnings: LineProblem[] = [];
  const doubts: DoubtfulLine[] = [];
  let [added, changed] = [0, 0];
  for (const [rank, { id, headers, stored, base, earlier }] of scenes.entries()) {
    const script = scripts[rank];
    if (!script) continue;
    const here = new Set(lineTags(script).map((tag) => tag.id));
    const found = matchScript(earlier, script, (line) => homes.has(line) && !here.has(line));
    doubts.push(...found.doubts);
    for (const doubt of found.doubts) if (reworded.has(doubt.line)) found.sources.set(doubt.line, doubt.earlier);
    const scene = sceneOfNode(base, headers, script, {
      names,
      languages,
      ids: lineIds,
      scene: id,
      sourceAt: (line) => found.sources.get(line),
      // A tag that stands too often has refused the file already.
      claim: () => true,
      tagged: (line) => lines.get(line),
    });
    if (stored !== undefined && equal(scene, asObject(stored))) continue;
    if (stored === undefined) added++;
    else changed++;
    batch.set(['story_scenes', id], scene);
    warnings.push(...script.warnings, ...chanceWarnings(script), ...floorWarnings(data, script));
  }

  return { data: added + changed > 0 ? batch.result() : data, added, changed, created, warnings, doubts };
}
