import { Batch } from '../change/batch';
import { asObject, equal, type Json, type JsonObject, own } from '../change/json';
import { byName, memoize } from '../change/memo';
import { getAt, type Path } from '../change/path';
import { laterParts, withSchemaNeeded } from '../checks/latest-schema';
import { BASE_SCHEMA, BRANCHING_SCHEMA, formatOf } from '../data/format';
import { idFault } from '../data/names';
import { scriptNodes } from '../data/steps';
import { phrase } from '../messages/language';
import { inVersionOf, readableCopy } from './declare';
import { type DoubtfulLine, idOfLine, isSpoken, matchScript, readBack, type StoredScript } from './line-sources';
import { type Dialect, gameLessScenes, NameBook } from './names';
import { candidatesOf, hubWith, membersCovered, parseWhen, printWhen } from './node-groups';
import { allNodes, type ParsedScript, parseScript } from './parse';
import type { LineProblem } from './problem';
import { LineIds, type ScriptContext } from './read-script';
import { startingScenes } from './starting-scenes';
import { unknownWords } from './unknown-names';
import { dialectOf } from './yarn-dialect';
import { type FileProblem, idMarkIn, type ScriptFile, YarnFiles } from './yarn-files';
import { lineTags, repeatedIds, shareTranslations, wrongShadows } from './yarn-line-tags';
import type { YarnNode } from './yarn-nodes';
import { sceneOfNode } from './yarn-scene';
import { type SceneIds, sceneIds } from './yarn-titles';
import { CREATED, type Declared, declareAll, floorWarnings, keyOf } from './yarn-variables';

/** Its `line` counts through all the files, and `place` is where a person finds it. */
export type DoubtfulFileLine = DoubtfulLine & { readonly place: Pick<FileProblem, 'file' | 'line'> };

export interface YarnImport {
  readonly data: JsonObject;
  /** Counts of scenes. */
  readonly added: number;
  readonly changed: number;
  /** The speakers, variables, enums and functions that were made. */
  readonly created: Declared['created'];
  /** In an open world, the new scenes that the game may now start. */
  readonly started: readonly string[];
  /** What was stored, but may not play as its writer thinks. */
  readonly warnings: readonly FileProblem[];
  /** The lines that may be rewordings of stored ones. Each is a new line, unless `reworded` has its number. */
  readonly doubts: readonly DoubtfulFileLine[];
  /** Where each line and option of the files is stored. */
  spoken(): SpokenPlace[];
}

export interface SpokenPlace extends Pick<FileProblem, 'file' | 'line'> {
  readonly path: Path;
}

/** A node, with the scene that it is. */
interface NodeScene {
  readonly node: YarnNode;
  readonly id: string;
  readonly language: string;
  readonly dialect: Dialect;
  readonly isStored: boolean;
  /** The project's scene, else the file's copy of it. */
  readonly base: JsonObject;
  readonly earlier: StoredScript;
}

type ReadScene = NodeScene & { readonly script: ParsedScript; readonly when: readonly ParsedScript[] };

const partsOf = ({ script, when }: ReadScene): ParsedScript[] => [...when, script];

/** For where nobody can be asked: what was done with a doubtful line, and how to say otherwise. */
export function doubtWarning({ place, earlierWords, earlier }: DoubtfulFileLine): FileProblem {
  const id = idOfLine(earlier);
  const tag = id === undefined ? undefined : idMarkIn(place.file, id);
  const words = phrase(
    `This is taken as a new line. If it rewords “${earlierWords}”, discard the import, then ${tag ? `end the line with ${tag}` : 'import the file in the studio, which asks'}.`,
    `C’est pris pour une nouvelle réplique. Si elle reformule « ${earlierWords} », abandonnez l’import, puis ${tag ? `terminez la ligne par ${tag}` : 'importez le fichier dans le studio, qui pose la question'}.`,
  );
  return { ...place, words };
}

/** With no detour anywhere, `<<return>>` is `<<stop>>`, and no reason for a game to leave schema 93. */
function withoutLoneReturns(data: JsonObject, before: JsonObject): JsonObject {
  const parts = formatOf(before).version === BRANCHING_SCHEMA ? laterParts(data, before) : [];
  if (parts.length === 0 || parts.some(({ name }) => name !== 'return')) return data;
  const batch = new Batch(data);
  for (const { path } of parts) batch.set([...path, 'type'], 'end');
  return batch.result();
}

class Importer {
  private readonly files: YarnFiles;
  private readonly errors: LineProblem[];
  private readonly warnings: LineProblem[] = [];
  private readonly doubts: DoubtfulLine[] = [];
  private readonly copied: Declared['created'][number][] = [];
  private readonly ids: SceneIds;
  private readonly lineIds: LineIds;
  /** The project, with the files' copies of the records that it lacks. */
  private readonly start: JsonObject;
  private readonly scenes: readonly NodeScene[];
  private readonly copies: ReadonlyMap<string, JsonObject>;

  private readonly books = memoize((_: JsonObject) => byName(() => new Map<Dialect, NameBook>()));
  private readonly readIn = memoize((data: JsonObject): ReadScene[] =>
    this.scenes.map((scene) => ({
      ...scene,
      ...this.parse(scene.node, this.names(data, scene.language, scene.dialect)),
    })),
  );

  constructor(
    private readonly context: ScriptContext,
    files: readonly ScriptFile[],
  ) {
    this.files = new YarnFiles(files);
    const { all, errors } = this.files;
    this.errors = errors;
    this.copies = new Map(all.flatMap(({ copies }) => [...copies]));
    this.ids = sceneIds(
      context.data,
      all.flatMap(({ nodes }) => nodes),
      context.language,
      (hub, title) => this.covered(hub, title),
      errors,
    );
    this.lineIds = new LineIds(context.data);
    this.start = this.withCopiedRecords();
    this.scenes = all.flatMap((file) => {
      const language = file.language ?? context.language;
      const scenes = file.nodes.map((node) => this.sceneOf(node, language));
      const names = this.names(this.start, language, 'hatchery');
      const dialect = dialectOf(file, () =>
        scenes.flatMap(({ node, earlier }) => {
          const { script, when } = this.parse(node, names);
          return [script, ...when].map((part) => ({ script: part, replaced: earlier.parsed }));
        }),
      );
      return scenes.map((scene) => ({ ...scene, dialect }));
    });
  }

  private names(data: JsonObject, language: string, dialect: Dialect): NameBook {
    const books = this.books(data)(language);
    const names = books.get(dialect) ?? new NameBook(data, language, dialect, this.ids.titles);
    books.set(dialect, names);
    return names;
  }

  private parse({ body, bodyLine, when }: YarnNode, names: NameBook): Pick<ReadScene, 'script' | 'when'> {
    return { script: parseScript(names, body, bodyLine), when: when.map((header) => parseWhen(names, header)) };
  }

  private stored(id: string): JsonObject | undefined {
    const scene = own(asObject(this.context.data.story_scenes), id);
    return scene === undefined ? undefined : asObject(scene);
  }

  private covered(hub: string, title: string): Set<string> {
    return membersCovered(this.stored(hub), this.files.names, this.copies.get(title));
  }

  private withCopiedRecords(): JsonObject {
    const { data } = this.context;
    const format = formatOf(data);
    const batch = new Batch(data);
    for (const { collection, id, record } of format.version === BASE_SCHEMA
      ? []
      : this.files.all.flatMap(({ records }) => records)) {
      if (batch.get([collection, id]) !== undefined || idFault(id, format)) continue;
      batch.set([collection, id], record);
      this.copied.push({ collection, name: id });
    }
    // A copy of a scene is compared with its node, so it must be read in full too.
    const lacked = [...this.copies].filter(([title]) => !this.stored(this.ids.titles.ids.get(title) ?? title));
    const copies = new Batch(data);
    for (const [title, scene] of lacked) copies.set(['story_scenes', title], scene);
    const start = this.copied.length > 0 ? readableCopy(batch.result(), data) : data;
    const raised = lacked.length > 0 ? readableCopy(copies.result(), data) : data;
    return raised.schema_version === data.schema_version ? start : inVersionOf(raised, start);
  }

  private sceneOf(node: YarnNode, language: string): Omit<NodeScene, 'dialect'> {
    const { title, headers, when } = node;
    const id = this.ids.ofNode.get(node) ?? title;
    const stored = this.stored(id);
    const isNamed = id === title || headers.id !== undefined || when.length > 0;
    const base = stored ?? this.copies.get(when.length > 0 ? id : title) ?? (isNamed ? {} : { name: title });
    const earlier = readBack(this.names(this.start, language, 'hatchery'), base.steps, true);
    return { node, id, language, isStored: stored !== undefined, base, earlier };
  }

  /** The scripts and `when:` headers that the files replace, as they read. */
  private replaced(): ParsedScript[] {
    const names = this.names(this.start, this.context.language, 'hatchery');
    const candidates = [...this.ids.groups.keys()].flatMap((hub) => [...candidatesOf(this.stored(hub)).values()]);
    return [
      ...this.scenes.filter(({ isStored }) => isStored).map(({ earlier }) => earlier.parsed),
      ...candidates.map((candidate) => parseWhen(names, { source: printWhen(names, candidate) ?? '', line: 1 })),
    ];
  }

  /** A name that the project's own scene already lacks, or a type error that it already has, is no fault of the files. */
  private refuseWhatIsWrong(declared: Declared, replaced: readonly ParsedScript[], lacking: ReadonlySet<string>): void {
    const scenes = this.readIn(declared.data);
    const scripts = scenes.flatMap(partsOf);
    const problems = [
      ...this.errors,
      ...scripts.flatMap(({ errors }) => errors),
      ...declared.errors,
      ...scenes.flatMap((scene) => {
        const had = new Set(scene.earlier.parsed.mistakes.map(({ words }) => words.en));
        return partsOf(scene).flatMap(({ mistakes }) => mistakes.filter(({ words }) => !had.has(words.en)));
      }),
      ...repeatedIds(scripts, replaced, this.lineIds.taken),
      ...wrongShadows(scripts, this.context.data, this.context.language),
      ...scripts
        .flatMap(({ mentions }) => mentions)
        .filter((one) => !one.exists && !CREATED.includes(one.collection) && !lacking.has(keyOf(one)))
        .map((mention) => ({ line: mention.line, words: unknownWords(mention) })),
    ];
    if (problems.length > 0) throw this.files.refusal(problems);
  }

  private buildScenes(data: JsonObject, reworded: ReadonlySet<number>): Map<string, JsonObject> {
    const scenes = this.readIn(data);
    const tagged = new Set(scenes.flatMap(({ script }) => lineTags(script).map(({ id }) => id)));
    for (const id of tagged) this.lineIds.taken.add(id);
    const lines = new Map(
      scenes.flatMap(({ earlier }) =>
        [...earlier.sources.values()].map((source) => [idOfLine(source), source] as const),
      ),
    );
    const built = new Map<string, JsonObject>();
    for (const { id, node, base, earlier, script, language, dialect } of scenes) {
      const here = new Set(lineTags(script).map((tag) => tag.id));
      const found = matchScript(earlier, script, (line) => tagged.has(line) && !here.has(line));
      this.doubts.push(...found.doubts);
      for (const doubt of found.doubts) if (reworded.has(doubt.line)) found.sources.set(doubt.line, doubt.earlier);
      const scene = sceneOfNode(base, node.headers, script, {
        names: this.names(data, language, dialect),
        languages: this.context.languages,
        ids: this.lineIds,
        scene: id,
        sourceAt: (line) => found.sources.get(line),
        // A tag that stands too often has refused the files already.
        claim: () => true,
        tagged: (line) => lines.get(line),
      });
      built.set(id, scene);
    }
    for (const [hub, nodes] of this.ids.groups) {
      const title = nodes[0]?.title ?? '';
      const members = scenes
        .filter(({ node }) => nodes.includes(node))
        .map(({ id, node, when }) => ({
          id,
          line: node.line,
          when,
          isUntracked: node.headers.tracking === 'never',
          file: this.copies.has(title) ? undefined : this.files.nameOf(node.line),
        }));
      const base = this.stored(hub) ?? this.copies.get(title) ?? {};
      const names = this.names(this.start, this.context.language, 'hatchery');
      const { scene, warnings } = hubWith(base, members, this.covered(hub, title), names, (member) =>
        this.lineIds.next(member, 'when'),
      );
      built.set(hub, scene);
      this.warnings.push(...warnings);
    }
    return built;
  }

  private spokenIn(data: JsonObject, { id, script }: ReadScene): SpokenPlace[] {
    const steps = ['story_scenes', id, 'steps'];
    const stored = scriptNodes(getAt(data, steps), steps).filter(({ value }) => value.text !== undefined);
    return allNodes(script.nodes)
      .filter(isSpoken)
      .flatMap(({ line }, rank) => (stored[rank] ? { ...this.files.placeOf(line), path: stored[rank].path } : []));
  }

  run(reworded: ReadonlySet<number>): YarnImport {
    const { data: before } = this.context;
    const replaced = this.replaced();
    const lacking = new Set(replaced.flatMap(({ mentions }) => mentions.filter(({ exists }) => !exists).map(keyOf)));
    const read = memoize((game: JsonObject) =>
      this.readIn(game).flatMap((scene) =>
        partsOf(scene).map((script) => ({ script, isForeign: scene.dialect === 'foreign' })),
      ),
    );
    const declared = declareAll({ ...this.context, data: this.start }, read, lacking);
    this.refuseWhatIsWrong(declared, replaced, lacking);

    const built = this.buildScenes(declared.data, reworded);
    const differs = (id: string, scene: Json | undefined): boolean => !equal(scene, this.stored(id));
    const edited = (game: JsonObject, edit: (batch: Batch) => void): JsonObject => {
      const batch = new Batch(game);
      edit(batch);
      return batch.result();
    };
    let data = edited(inVersionOf(before, declared.data), (batch) => {
      for (const [id, scene] of built) if (differs(id, scene)) batch.set(['story_scenes', id], scene);
    });
    data = withoutLoneReturns(
      edited(data, (batch) => shareTranslations(batch, data, built.keys())),
      before,
    );
    const touched = new Set([...built.keys()].filter((id) => differs(id, getAt(data, ['story_scenes', id]))));
    const added = [...touched].filter((id) => !this.stored(id));
    const fresh = added.filter((id) => !this.copies.has(this.ids.titles.byId.get(id) ?? id) && !this.copies.has(id));
    const started = formatOf(before).world === 'open' && fresh.length > 0 ? startingScenes(data, fresh) : [];
    data = edited(data, (batch) => {
      for (const id of started) batch.set(['story_scenes', id, 'started_by_game'], {});
    });

    const scripts = this.readIn(declared.data)
      .filter(({ id }) => touched.has(id))
      .flatMap(partsOf);
    return {
      data: touched.size > 0 || declared.data !== before ? withSchemaNeeded(data, before) : before,
      added: added.length,
      changed: touched.size - added.length,
      created: [...this.copied, ...declared.created],
      started,
      warnings: this.files.placed([
        ...this.warnings,
        ...declared.warnings,
        ...scripts.flatMap((script) => [...script.warnings, ...floorWarnings(gameLessScenes(declared.data), script)]),
      ]),
      doubts: this.doubts.map((doubt) => ({ ...doubt, place: this.files.placeOf(doubt.line) })),
      spoken: () => this.readIn(declared.data).flatMap((scene) => this.spokenIn(data, scene)),
    };
  }
}

/** The game with the nodes of some `.yarn` files as scenes. What is wrong in any refuses them all, by file and line. */
export function importYarn(
  context: ScriptContext,
  files: readonly ScriptFile[],
  reworded: ReadonlySet<number> = new Set(),
): YarnImport {
  return new Importer(context, files).run(reworded);
}
