import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { isList, isObject, type Json, type JsonObject, objectOf } from '../../src-shared/change/json';
import { memoize, once } from '../../src-shared/change/memo';
import { classOf } from '../../src-shared/data/godot-values';
import type { Classes } from '../../src-shared/godot/classes/classes';
import type { ScriptClass } from '../../src-shared/godot/classes/types';
import {
  type Link,
  linkOf,
  parseResource,
  type ResourceFile,
  scriptOf,
  uidText,
} from '../../src-shared/godot/resources/file';
import { type ResourceContext, readResource } from '../../src-shared/godot/resources/read';
import { schemaOfClass } from '../../src-shared/godot/resources/schema';
import { blankResource, type WritingContext, writeResource } from '../../src-shared/godot/resources/write';
import { Failure, toFailure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { TableSource } from '../../src-shared/project/config';
import type { Project } from '../project/project';
import type { TableFormat } from './format';
import { describeFile, GameClasses, labelOf, locator, textAt } from './godot-files';
import { dependenciesIn, firstCircle } from './link-circles';
import { type Places, type Planned, type RecordCodec, recordFiles, refusal } from './record-files';
import { type TextContent, textFilesOf } from './text-files';

/** Null for a resource with no script, such as a tile set, which is not even parsed. */
export const resourceIn: (file: TextContent) => ResourceFile | Failure | null = memoize(
  ({ text, label }: TextContent) => {
    try {
      return /\.(gd|cs)"/.test(text) || !text.includes('[resource]') ? parseResource(text, label) : null;
    } catch (error) {
      return toFailure(error);
    }
  },
);

function parsed(file: TextContent): ResourceFile {
  const resource = resourceIn(file) ?? parseResource(file.text, file.label);
  if (resource instanceof Failure) throw resource;
  return resource;
}

/** The path in the project of a resource's script. */
export function scriptLabelOf(file: TextContent, locate: (link: Link) => string): string | undefined {
  const resource = resourceIn(file);
  const link = resource && !(resource instanceof Failure) ? scriptOf(resource, resource.main) : undefined;
  return link && labelOf(locate(link));
}

function classOfTable(classes: Classes, { name, script }: TableSource): ScriptClass {
  const found = classes.at(`res://${script}`);
  if (found) return found;
  throw new Failure(
    'missing_table',
    phrase(
      `${script} is missing, and "${name}" takes its fields from it. If it has moved, correct its line under "collections" in hatchery.json.`,
      `${script} a disparu, et « ${name} » en tient ses champs. S’il a été déplacé, corrigez sa ligne sous « collections » dans hatchery.json.`,
    ),
    { details: { file: script } },
  );
}

const classesHeld = memoize((record: JsonObject): ReadonlySet<string> => {
  const names = new Set<string>();
  const visit = (value: Json | undefined): void => {
    const name = classOf(value);
    if (name !== undefined) names.add(name);
    if (isList(value) || isObject(value)) for (const member of Object.values(value)) visit(member);
  };
  visit(record);
  return names;
});

/** Only the links that this publishing adds are followed: a circle that the game has already stops no other edit. */
function refuseCircles(
  project: Project,
  plan: readonly Planned[],
  texts: readonly (string | undefined)[],
  locate: (link: Link) => string,
): void {
  const planned = new Map(plan.map(({ label }, at) => [`res://${label}`, at]));
  const dependenciesOf = (path: string): string[] => {
    const at = planned.get(path) ?? -1;
    const isThere = at < 0 && describeFile(project, path) !== undefined;
    const text = isThere ? textAt(project.folder, labelOf(path)) : (texts[at] ?? plan[at]?.from?.text ?? '');
    return dependenciesIn(text, path, locate);
  };
  const added = plan.flatMap(({ label, from }, at) => {
    if (texts[at] === undefined) return [];
    const path = `res://${label}`;
    const earlier = from ? dependenciesIn(from.text, `res://${from.label}`, locate) : [];
    return dependenciesOf(path).flatMap((target) => (earlier.includes(target) ? [] : [[path, target] as const]));
  });
  const circle = firstCircle(added, dependenciesOf)?.map(labelOf).join(' → ');
  if (circle)
    throw refusal(
      phrase(
        `Godot cannot load resources that link in a circle: ${circle}. Remove one of these links.`,
        `Godot ne peut pas charger des ressources liées en cercle : ${circle}. Retirez l’un de ces liens.`,
      ),
    );
}

class ResourceCodec implements RecordCodec {
  private readonly game: GameClasses;
  private readonly scripts: ReadonlyMap<TableSource, ScriptClass>;
  private last: { readonly key: string; readonly reader: ReturnType<RecordCodec['reader']> } | undefined;

  constructor(
    private readonly project: Project,
    sources: readonly TableSource[],
  ) {
    this.game = new GameClasses(project);
    this.scripts = new Map(sources.map((source) => [source, classOfTable(this.game.classes, source)]));
  }

  isCurrent(): boolean {
    return this.game.isCurrent();
  }

  select(candidates: ReadonlyMap<TableSource, readonly TextContent[]>): Map<TableSource, TextContent[]> {
    const locate = locator(this.project.folder);
    const scriptAt = memoize((file: TextContent) => scriptLabelOf(file, locate) ?? '');
    const isBroken = (file: TextContent): boolean => resourceIn(file) instanceof Failure;
    const membersOf = ({ script }: TableSource, files: readonly TextContent[]): TextContent[] => {
      const folders = once(
        () => new Set(files.filter((file) => scriptAt(file) === script).map(({ label }) => posix.dirname(label))),
      );
      // A file that is too damaged to name its script is taken for one of its neighbours, so that it is reported.
      const mayBeMember = ({ text, label }: TextContent): boolean =>
        /\.(gd|cs)"/.test(text) ? text.includes(`"res://${script}"`) : folders().has(posix.dirname(label));
      return files.filter((file) => (isBroken(file) ? mayBeMember(file) : scriptAt(file) === script));
    };
    return new Map([...candidates].map(([source, files]) => [source, membersOf(source, files)]));
  }

  private context(places: Places, locate: (link: Link) => string): ResourceContext {
    const ids = new Map(
      [...places].map(([name, labels]) => [name, new Map([...labels].map(([id, label]) => [`res://${label}`, id]))]),
    );
    const collections = new Map<string, string | undefined>();
    for (const [{ name }, { scripts }] of this.scripts)
      for (const script of scripts) collections.set(script, collections.has(script) ? undefined : name);
    return {
      classes: this.game.classes,
      locate,
      collectionOf: (type) => (type.kind === 'resource' ? collections.get(type.script ?? '') : undefined),
      idAt: (collection, path) => ids.get(collection)?.get(path),
    };
  }

  /** A record is read again only when its file changes, or a file comes or goes, since links then name other ids. */
  reader(places: Places): ReturnType<RecordCodec['reader']> {
    const key = [...places.values()].map((labels) => [...labels.values()].join('\n')).join('\0');
    if (this.last?.key === key) return this.last.reader;
    const locate = locator(this.project.folder);
    const records = new Set([...places.values()].flatMap((labels) => [...labels.values()]));
    // An unfinished publishing may have moved a record's file, which is still read where it was.
    const context = this.context(places, (link) => (records.has(labelOf(link.path)) ? link.path : locate(link)));
    const reader: ReturnType<RecordCodec['reader']> = {
      read: memoize((file: TextContent) => readResource(parsed(file), context)),
      schemas: (tables) =>
        objectOf(
          [...this.scripts].map(([{ name }, script]) => {
            const held = [...(tables.get(name)?.rows.values() ?? [])].flatMap(({ item }) => [...classesHeld(item)]);
            return [name, schemaOfClass(script, held, context)] as const;
          }),
        ),
    };
    this.last = { key, reader };
    return reader;
  }

  write(plan: readonly Planned[]): (Buffer | undefined)[] {
    const { project } = this;
    const places = new Map([...this.scripts.keys()].map(({ name }) => [name, new Map<string, string>()]));
    for (const { source, id, label } of plan) places.get(source.name)?.set(id, label);
    const moves = new Map(
      plan.flatMap(({ from, label }) =>
        from && from.label !== label ? [[`res://${from.label}`, `res://${label}`]] : [],
      ),
    );
    const targets = new Map(
      plan.map(({ source, label, from, former = from }) => {
        const uid = former ? parsed(former).uid : uidText(randomBytes(8).readBigUInt64BE());
        return [
          `res://${label}`,
          { path: `res://${label}`, uid, type: this.scripts.get(source)?.engineBase ?? 'Resource' },
        ];
      }),
    );
    const onDisk = locator(project.folder);
    const context: WritingContext = {
      ...this.context(places, (link) => moves.get(onDisk(link)) ?? onDisk(link)),
      isMoved: (path) => moves.has(path),
      describe: (path) => targets.get(path) ?? describeFile(project, path),
      classAt: (path) => {
        const planned = plan.find(({ label }) => `res://${label}` === path);
        if (planned) return this.scripts.get(planned.source);
        const file = path.endsWith('.tres') ? textFilesOf(project)(labelOf(path)).read() : undefined;
        const script = file && scriptLabelOf(file, onDisk);
        return script === undefined ? undefined : this.game.classes.at(`res://${script}`);
      },
      pathOf(collection, id) {
        const label = places.get(collection)?.get(id);
        return label && `res://${label}`;
      },
    };
    const blank = (source: TableSource, label: string): ResourceFile => {
      const path = `res://${source.script}`;
      const script = describeFile(project, path) ?? { path, uid: undefined };
      return parseResource(blankResource(classOfTable(this.game.classes, source), script), label);
    };
    const texts = plan.map(({ source, label, item, isChanged, from, model = from }) => {
      const file = model ? parsed(model) : blank(source, label);
      const namesMoved =
        moves.size > 0 && [...file.externals.values()].some((each) => moves.has(linkOf(file, each).path));
      if (!isChanged && !namesMoved && from?.label === label) return undefined;
      return writeResource(file, item, context, label, from ? undefined : targets.get(`res://${label}`)?.uid);
    });
    refuseCircles(project, plan, texts, context.locate);
    // Godot reads only UTF-8, with no mark before it.
    return texts.map((text) => (text === undefined ? undefined : Buffer.from(text)));
  }
}

/** The `.tres` files of one script class. */
export const resources: TableFormat = recordFiles('tres', (project, sources) => new ResourceCodec(project, sources));
