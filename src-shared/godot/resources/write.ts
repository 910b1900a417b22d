import {
  asObject,
  entriesOf,
  equal,
  isList,
  isNumber,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  keysOf,
  numberOfKey,
  own,
  stringifyJson,
} from '../../change/json';
import { matchItems } from '../../change/match';
import { dotted, type Path } from '../../change/path';
import { CLASS_KEY, classOf, isDropped, isGodotPath, keptText } from '../../data/godot-values';
import { Failure } from '../../messages/failure';
import { type Phrase, phrase } from '../../messages/language';
import { engineType, type GodotType, type ScriptClass, STRING, STRUCTS, typeOfValue, VARIANT } from '../classes/types';
import { parseVariant } from '../text/parse';
import { idOf, linkedId, type Section, type Variant, valueAt, variantsIn } from '../text/syntax';
import { applyEdits, type TextEdit, writeEscaped, writeFloat, writeKey, writeReal, writeString } from '../text/write';
import { attribute, type Link, linkOf, parseResource, type ResourceFile } from './file';
import { isHidden, itemsOf, type ResourceContext, ResourceReader } from './read';
import { removal, SectionEdits, type Target } from './sections';

export interface WritingContext extends ResourceContext {
  pathOf(collection: string, id: string): string | undefined;
  /** Undefined where the game has no such file. */
  describe(path: string): Target | undefined;
  /** The script of the resource at a path that `describe` knows. */
  classAt(path: string): ScriptClass | undefined;
  /** Whether the file that was at this path is being moved. `locate` gives where to. */
  isMoved(path: string): boolean;
}

/**
 * A value of the file that a new one takes after. JSON does not tell `2.0` from `2`, nor a link from a path: where no
 * declaration does either, this does. `isReplaced` if the new value takes its place, and it is no mere neighbour.
 */
interface Model {
  readonly node: Variant | undefined;
  readonly isReplaced: boolean;
}

/** Where a value is written: its section, and its path in the record. */
interface Place {
  readonly section: Section;
  readonly path: Path;
}

const within = (place: Place, step: string | number): Place => ({ ...place, path: [...place.path, step] });

function fitsType(value: Json, type: GodotType): boolean {
  const isPlainObject = isObject(value) && classOf(value) === undefined;
  switch (type.kind) {
    case 'bool':
      return typeof value === 'boolean';
    case 'int':
      return Number.isSafeInteger(value) || (typeof value === 'bigint' && BigInt.asIntN(64, value) === value);
    case 'float':
      return isNumber(value);
    case 'text':
      return typeof value === 'string';
    case 'struct':
      return isObject(value) && (isPlainObject || classOf(value) === type.name);
    case 'array':
      return isList(value);
    case 'dictionary':
      return isPlainObject;
    case 'resource':
      return value === null || typeof value === 'string' || classOf(value) !== undefined;
    case 'variant':
      return value === null;
  }
}

const PLAIN_TYPES = ['Variant', 'bool', 'int', 'float', 'String', 'Array', 'Dictionary', 'Resource'].map(engineType);

/** The type to write an undeclared value as. */
function likelyType(value: Json, model: Variant | undefined): GodotType {
  const name = classOf(value);
  if (name !== undefined && STRUCTS.has(name)) return engineType(name);
  const earlier = model ? typeOfValue(model) : VARIANT;
  const isStill =
    earlier.kind === 'resource' ? isGodotPath(value) : earlier.kind !== 'struct' && fitsType(value, earlier);
  return isStill ? earlier : (PLAIN_TYPES.find((type) => fitsType(value, type)) ?? VARIANT);
}

/** Classes of the engine of which none extends another. */
const DISTINCT_CLASSES = ['Texture2D', 'AudioStream', 'PackedScene', 'Script', 'Shader', 'FontFile'];

/** Whether Godot is sure to drop this link as it loads the variable. What an addon imports may be of any class. */
function isOfOtherClass(
  wanted: GodotType & { kind: 'resource' },
  { type }: Target,
  script: ScriptClass | undefined,
): boolean {
  if (wanted.script) return script ? !script.scripts.includes(wanted.script) : DISTINCT_CLASSES.includes(type);
  const isKnown = DISTINCT_CLASSES.includes(type) || script?.engineBase === 'Resource';
  return isKnown && DISTINCT_CLASSES.includes(wanted.name) && type !== wanted.name;
}

class ResourceWriter {
  readonly edits: SectionEdits;
  private readonly reader: ResourceReader;

  constructor(
    private readonly file: ResourceFile,
    private readonly context: WritingContext,
    private readonly label: string,
  ) {
    this.reader = new ResourceReader(file, context);
    this.edits = new SectionEdits(file, context.locate);
  }

  private refuse({ path }: Place, { en, fr }: Phrase): never {
    const at = `${this.label}, ${dotted(path)}`;
    throw new Failure(
      'invalid_value',
      phrase(`${at}: ${en}. Nothing was published.`, `${at} : ${fr}. Rien n’a été publié.`),
      { refusal: true },
    );
  }

  private misfit(place: Place, value: Json | undefined, type: string): never {
    const text = stringifyJson(value).slice(0, 60);
    return this.refuse(
      place,
      phrase(`Godot expects ${type} here, and not ${text}`, `Godot attend ici ${type}, et non ${text}`),
    );
  }

  private textOf({ start, end }: Variant): string {
    return this.file.text.slice(start, end);
  }

  private link(path: string, place: Place, replaced?: Variant): string {
    const describe = (): Target =>
      this.context.describe(path) ??
      this.refuse(place, phrase(`there is no resource ${path}`, `la ressource ${path} n’existe pas`));
    return this.edits.external(path, describe, replaced);
  }

  /** Whether Godot would save a line for this value. */
  private isSaved(script: ScriptClass | undefined, key: string, value: Json | undefined): value is Json {
    return (
      value !== undefined &&
      key !== CLASS_KEY &&
      !isHidden(key, script) &&
      !(script && equal(value, this.reader.defaultsOf(script).get(key), true))
    );
  }

  /** An edit that was made before its `@export` was renamed would be published to no effect. */
  private refuseDropped(script: ScriptClass | undefined, key: string, place: Place): void {
    if (script && !script.exports.has(key) && isDropped(key, script.alsoLoads))
      this.refuse(
        within(place, key),
        phrase(
          'the script has no such variable, so Godot would ignore your change. Make it in the field that took its place, and remove this one',
          'le script n’a pas cette variable, et Godot ignorerait votre modification. Faites-la dans le champ qui la remplace, et retirez celui-ci',
        ),
      );
  }

  /** Changes the lines of a section whose values differ. A value that goes back to its default loses its line. */
  rewrite(section: Section, object: JsonObject, path: Path): void {
    const script = this.reader.classOf(section);
    const order = ['script', ...(script?.exports.keys() ?? [])];
    const place = { section, path };
    for (const property of section.properties) {
      const { key, value: node } = property;
      const type = script?.exports.get(key)?.type ?? VARIANT;
      const value = own(object, key);
      const isOverruled = node !== valueAt(section.properties, key);
      if (
        isHidden(key, script) ||
        equal(value, this.reader.value(valueAt(section.properties, key) ?? node, type), true)
      )
        continue;
      if (isOverruled || !this.isSaved(script, key, value)) this.edits.add(removal(this.file.text, property));
      else {
        this.refuseDropped(script, key, place);
        this.edits.add({ ...node, text: this.value(value, type, { node, isReplaced: true }, within(place, key)) });
      }
    }
    for (const key of new Set([...order, ...keysOf(object)])) {
      const value = own(object, key);
      if (valueAt(section.properties, key) || !this.isSaved(script, key, value)) continue;
      this.refuseDropped(script, key, place);
      const rank = order.includes(key) ? order.indexOf(key) : Infinity;
      const above = section.properties.findLast((other) =>
        order.includes(other.key) ? order.indexOf(other.key) < rank : rank === Infinity,
      );
      const end = above?.end ?? section.tagEnd;
      this.edits.add({ start: end, end, text: this.edits.newline + this.line(script, key, value, undefined, place) });
    }
  }

  private line(
    script: ScriptClass | undefined,
    key: string,
    value: Json,
    like: Section | undefined,
    place: Place,
  ): string {
    const { type = VARIANT, initial } = script?.exports.get(key) ?? {};
    const model = { node: valueAt(like?.properties, key) ?? initial, isReplaced: false };
    return `${writeKey(key)} = ${this.value(value, type, model, within(place, key))}`;
  }

  private value(value: Json, declared: GodotType, model: Model, place: Place): string {
    const { node, isReplaced } = model;
    if (node && isReplaced && equal(value, this.reader.value(node, declared), true)) return this.textOf(node);
    const kept = keptText(value);
    if (kept !== undefined) return this.kept(kept, place);
    const type = declared.kind === 'variant' ? likelyType(value, node) : declared;
    if (!fitsType(value, type)) this.misfit(place, value, 'name' in type ? type.name : type.kind);
    switch (type.kind) {
      case 'float':
        return writeFloat(Number(value));
      case 'text':
        if (type.name === 'String') return writeString(String(value));
        return type.name === 'StringName'
          ? `&${writeEscaped(String(value))}`
          : `NodePath(${writeEscaped(String(value))})`;
      case 'struct':
        return `${type.name}(${this.parts(value, type.name, place)})`;
      case 'array':
        return this.array(isList(value) ? value : [], type, model, place);
      case 'dictionary':
        return this.dictionary(asObject(value), type, model, place);
      case 'resource':
        return this.resource(value, type, model, place);
      default:
        return String(value);
    }
  }

  /** Text that names a section by its id means something only in a file that has that section. */
  private kept(text: string, place: Place): string {
    const isLost = (value: Variant): boolean =>
      value.kind === 'call' &&
      /^(Ext|Sub)Resource$/.test(value.name) &&
      !(value.name === 'ExtResource' ? this.file.externals : this.file.internals).has(idOf(value.args[0]) ?? '');
    if (variantsIn(parseVariant(text, `${this.label}, ${dotted(place.path)}`)).some(isLost))
      this.refuse(
        place,
        phrase(
          'this value names a part of another file: set it in Godot',
          'cette valeur désigne une partie d’un autre fichier : réglez-la dans Godot',
        ),
      );
    return text;
  }

  private parts(value: Json, name: string, place: Place): string {
    const parts = (STRUCTS.get(name) ?? []).map((key) => {
      const part = own(asObject(value), key) ?? 0;
      const isWhole = name.endsWith('i');
      return typeof part === 'number' && (!isWhole || (part | 0) === part)
        ? writeReal(part)
        : this.misfit(within(place, key), part, isWhole ? 'int' : 'float');
    });
    return parts.join(', ');
  }

  /** How `Array[…]` names the type of its items. */
  private typeName(type: GodotType, place: Place): string {
    if (type.kind === 'resource' && type.script)
      return type.script.endsWith('.cs') ? 'Variant' : this.link(type.script, place);
    if (type.kind === 'array') return type.packed ?? 'Array';
    return 'name' in type
      ? type.name
      : type.kind === 'dictionary'
        ? 'Dictionary'
        : type.kind === 'variant'
          ? 'Variant'
          : type.kind;
  }

  /** Wraps an array or a dictionary in its types: those that the file gives it, or else the script's. */
  private typed(
    name: string,
    body: string,
    types: readonly GodotType[],
    node: Variant | undefined,
    place: Place,
  ): string {
    const written =
      node && node.end > 0 && node.kind === name.toLowerCase() && 'types' in node ? node.types : undefined;
    const names = written?.map((type) => this.textOf(type)) ?? types.map((type) => this.typeName(type, place));
    return names.every((each) => each === 'Variant') ? body : `${name}[${names.join(', ')}](${body})`;
  }

  /** The old text with each member's new text in its place, so that a layout made by hand stays. */
  private inPlace(node: Variant, members: readonly Variant[], texts: readonly string[]): string {
    const edits = members.map(({ start, end }, at) => ({
      start: start - node.start,
      end: end - node.start,
      text: texts[at] ?? '',
    }));
    return applyEdits(this.textOf(node), edits);
  }

  private array(
    list: JsonList,
    type: GodotType & { kind: 'array' },
    { node, isReplaced }: Model,
    place: Place,
  ): string {
    const { item, packed } = type;
    const old = itemsOf(node) ?? [];
    const earlier = old.map((each) => this.reader.value(each, item));
    const matches = matchItems(earlier, list);
    const texts = list.map((value, at) => {
      const match = matches[at] ?? -1;
      // What matches nothing takes the place of an item that went, or else takes after its like.
      const rank = match >= 0 ? match : at < old.length && !matches.includes(at) ? at : -1;
      const twin = rank < 0 ? earlier.findIndex((each) => equal(each, value)) : rank;
      const model = {
        node: old[twin] ?? old[Math.min(at, old.length) - 1] ?? old[0],
        isReplaced: isReplaced && rank >= 0,
      };
      if (!packed) return this.value(value, item, model, within(place, at));
      if (model.node && model.isReplaced && node?.kind === 'call' && equal(earlier[rank], value))
        return this.textOf(model.node);
      if (item.kind === 'struct') return this.parts(value, item.name, within(place, at));
      if (item.kind === 'text' && typeof value === 'string') return writeEscaped(value);
      return this.value(value, item, model, within(place, at)).replace(/\.0$/, '');
    });
    if (packed) return `${packed}(${texts.join(', ')})`;
    if (node?.kind === 'array' && isReplaced && old.length === list.length) return this.inPlace(node, old, texts);
    return this.typed('Array', `[${texts.join(', ')}]`, [item], node, place);
  }

  private dictionary(
    object: JsonObject,
    type: GodotType & { kind: 'dictionary' },
    { node, isReplaced }: Model,
    place: Place,
  ): string {
    const entries = node?.kind === 'dictionary' ? node.entries : [];
    const old = new Map(entries.map((entry) => [this.reader.key(entry[0], type.key), entry]));
    const members = entriesOf(object).map(([key, value]) => {
      const [oldKey, oldValue] = old.get(key) ?? [];
      const like = oldKey ?? entries[0]?.[0];
      const isNumbered = type.key.kind === 'int' || (type.key.kind === 'variant' && like?.kind === 'int');
      const keyType = type.key.kind === 'variant' && !like ? STRING : type.key;
      const at = within(place, key);
      return [
        this.value(
          isNumbered ? (numberOfKey(key) ?? key) : key,
          keyType,
          { node: like, isReplaced: isReplaced && like === oldKey },
          at,
        ),
        this.value(value, type.value, { node: oldValue, isReplaced }, at),
      ];
    });
    if (node?.kind === 'dictionary' && isReplaced && entries.length === members.length)
      return this.inPlace(node, entries.flat(), members.flat());
    const { newline } = this.edits;
    const lines = members.map((member) => member.join(': ')).join(`,${newline}`);
    return this.typed(
      'Dictionary',
      lines === '' ? '{}' : `{${newline}${lines}${newline}}`,
      [type.key, type.value],
      node,
      place,
    );
  }

  private resource(value: Json, type: GodotType, { node, isReplaced }: Model, place: Place): string {
    if (value === null || value === '') return 'null';
    if (typeof value === 'string') {
      const collection = this.context.collectionOf(type);
      const path = isGodotPath(value)
        ? this.context.locate({ path: value, uid: value })
        : this.context.pathOf(collection ?? '', value);
      const target = path === undefined ? undefined : this.context.describe(path);
      if (target && type.kind === 'resource' && isOfOtherClass(type, target, this.context.classAt(target.path)))
        this.misfit(place, value, type.name);
      return this.link(path ?? value, place, isReplaced ? node : undefined);
    }
    const name = classOf(value) ?? '';
    const like = this.file.internals.get(linkedId(node, 'SubResource') ?? '');
    const isAlike = like && (this.reader.classOf(like)?.name ?? attribute(like, 'type')) === name;
    if (node && isAlike && isReplaced && this.edits.ownedBy(node)) {
      this.rewrite(like, asObject(value), place.path);
      return this.textOf(node);
    }
    // One that two values share becomes two, since only this one was edited.
    const script = this.context.classes.named(name);
    if (!script && !/^[A-Z]\w*$/.test(name)) this.misfit(place, name, 'Resource');
    const isScriptKept = own(asObject(value), 'script') !== undefined;
    if (type.kind === 'resource' && type.script && !isScriptKept && !script?.scripts.includes(type.script))
      this.misfit(place, name, type.name);
    const lines = [...new Set([...(script?.exports.keys() ?? []), ...keysOf(asObject(value))])].flatMap((key) => {
      const member = own(asObject(value), key);
      return this.isSaved(script, key, member) ? this.line(script, key, member, isAlike ? like : undefined, place) : [];
    });
    const head = script?.scripts.slice(0, 1).map((path) => `script = ${this.link(path, place)}`) ?? [];
    return this.edits.internal(script?.engineBase ?? name, [...head, ...lines], place.section);
  }
}

/**
 * The text of `file` holding `record`, to be saved as `label`. All that the change does not reach keeps its text.
 * With a `uid`, it is a new resource, for which `file` is only a model.
 */
export function writeResource(
  file: ResourceFile,
  record: JsonObject,
  context: WritingContext,
  label: string,
  uid?: string,
): string {
  const writer = new ResourceWriter(file, context, label);
  writer.rewrite(file.main, record, []);
  const edited = parseResource(writer.edits.result(uid !== undefined), file.path.slice('res://'.length));
  const edits = [...edited.externals.values()].flatMap((section): TextEdit[] => {
    const link = linkOf(edited, section);
    const written = valueAt(section.attributes, 'path');
    const isRelative = attribute(section, 'path') !== link.path;
    const isStale = context.isMoved(link.path) || (isRelative && file.path !== `res://${label}`);
    return written && isStale ? [{ ...written, text: writeString(context.locate(link)) }] : [];
  });
  const oldUid = valueAt(edited.head.attributes, 'uid');
  const end = edited.head.tagEnd - 1;
  if (uid !== undefined)
    edits.push(oldUid ? { ...oldUid, text: `"${uid}"` } : { start: end, end, text: ` uid="${uid}"` });
  return applyEdits(edited.text, edits);
}

/** A resource of this class with every value at its default. */
export function blankResource({ name, engineBase }: ScriptClass, { path, uid }: Link): string {
  const className = name === path ? '' : ` script_class=${writeString(name)}`;
  const script = `[ext_resource type="Script"${uid ? ` uid="${uid}"` : ''} path=${writeString(path)} id="1_script"]`;
  return `[gd_resource type=${writeString(engineBase)}${className} format=3]\n\n${script}\n\n[resource]\nscript = ExtResource("1_script")\n`;
}
