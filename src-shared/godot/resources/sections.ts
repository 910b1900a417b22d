import { hashOf } from '../../change/hash';
import { linkedId, type Section, type Variant, valueAt, variantsIn } from '../text/syntax';
import { applyEdits, type TextEdit, writeString } from '../text/write';
import { attribute, type Link, linkOf, parseResource, type ResourceFile } from './file';

/** What an `ext_resource` says of a file. */
export interface Target extends Link {
  readonly type: string;
}

function sectionNamedBy(file: ResourceFile, value: Variant): Section | undefined {
  return (
    file.externals.get(linkedId(value, 'ExtResource') ?? '') ?? file.internals.get(linkedId(value, 'SubResource') ?? '')
  );
}

/** How many values name each `ext_resource` and `sub_resource` that the resource leads to. */
function usesIn(file: ResourceFile): Map<Section, number> {
  const uses = new Map([[file.main, 1]]);
  for (const { properties } of uses.keys())
    for (const value of properties.flatMap((property) => variantsIn(property.value))) {
      const section = sectionNamedBy(file, value);
      if (section) uses.set(section, (uses.get(section) ?? 0) + 1);
    }
  return uses;
}

/** Removes a line, or a section, with the white space before it. */
export function removal(text: string, { start, end }: { start: number; end: number }): TextEdit {
  return { start: text.slice(0, start).trimEnd().length, end, text: '' };
}

/** The edits to one file, and the `ext_resource`s and `sub_resource`s that they add, change and leave unused. */
export class SectionEdits {
  readonly newline: string;
  private readonly edits: TextEdit[] = [];
  private readonly uses: Map<Section, number>;
  private readonly ids: Set<string>;
  /** The id of each file's `ext_resource`, by path. */
  private readonly externals = new Map<string, string>();
  private readonly reused = new Set<string>();

  constructor(
    private readonly file: ResourceFile,
    locate: (link: Link) => string,
  ) {
    this.newline = /\r?\n/.exec(file.text)?.[0] ?? '\n';
    this.uses = usesIn(file);
    this.ids = new Set([...file.externals.keys(), ...file.internals.keys()]);
    for (const [id, section] of file.externals) this.externals.set(locate(linkOf(file, section)), id);
  }

  add(edit: TextEdit): void {
    this.edits.push(edit);
  }

  /** The section that a value names, if no other value does. */
  ownedBy(value: Variant | undefined): Section | undefined {
    const section = value && sectionNamedBy(this.file, value);
    return section && this.uses.get(section) === 1 ? section : undefined;
  }

  private freeId(prefix: string, seed: string): string {
    let id = '';
    for (let n = 0; id === '' || this.ids.has(id); n++)
      id = `${prefix}_${hashOf(`${seed}${n}`).toString(36).padStart(5, '0').slice(-5)}`;
    this.ids.add(id);
    return id;
  }

  /** Names another file. The `ext_resource` of the value that this one replaces is turned to it, so that one line changes. */
  external(path: string, describe: () => Target, replaced?: Variant): string {
    let id = this.externals.get(path);
    if (id === undefined) {
      const old = this.ownedBy(replaced);
      const oldId = old?.name === 'ext_resource' ? attribute(old, 'id') : undefined;
      const isFree = old && oldId !== undefined && !this.reused.has(oldId);
      id = isFree ? oldId : this.freeId(String(this.externals.size + 1), path);
      for (const [other, its] of this.externals) if (its === id) this.externals.delete(other);
      this.externals.set(path, id);
      const { type, uid } = describe();
      const line = `[ext_resource type=${writeString(type)}${uid ? ` uid=${writeString(uid)}` : ''} path=${writeString(path)} id=${writeString(id)}]`;
      const { end } = [...this.file.externals.values()].at(-1) ?? this.file.head;
      const gap = this.newline.repeat(this.file.externals.size > 0 ? 1 : 2);
      this.add(isFree ? { start: old.start, end: old.end, text: line } : { start: end, end, text: gap + line });
    }
    this.reused.add(id);
    return `ExtResource(${writeString(id)})`;
  }

  /** Adds a `sub_resource` above the section that will name it, since Godot reads them in order. */
  internal(type: string, lines: readonly string[], { start }: Section): string {
    const id = writeString(this.freeId(type, lines.join()));
    const text = [`[sub_resource type=${writeString(type)} id=${id}]`, ...lines, '', ''].join(this.newline);
    this.add({ start, end: start, text });
    return `SubResource(${id})`;
  }

  /** The edited text, less the sections that the edits left unused. */
  result(isNew: boolean): string {
    const label = this.file.path.slice('res://'.length);
    const edited = parseResource(applyEdits(this.file.text, this.edits), label);
    const used = usesIn(edited);
    const unused = (now: ReadonlyMap<string, Section>, before: ReadonlyMap<string, Section>): Section[] =>
      [...now].flatMap(([id, section]) => {
        const earlier = before.get(id);
        return !used.has(section) && (isNew || !earlier || this.uses.has(earlier)) ? section : [];
      });
    const gone = [...unused(edited.externals, this.file.externals), ...unused(edited.internals, this.file.internals)];
    // The blank line below the head must outlive the first `ext_resource`.
    const edits = gone.map(({ name, start, end }): TextEdit => {
      const after = (name === 'ext_resource' ? /[ \t]*\r?\n|/y : /\s*/y).exec(edited.text.slice(end));
      return { start, end: end + (after?.[0].length ?? 0), text: '' };
    });
    const count = ({ externals, internals }: ResourceFile): number => externals.size + internals.size + 1;
    const steps = valueAt(edited.head.attributes, 'load_steps');
    if (steps && count(edited) - gone.length !== count(this.file))
      edits.push({ ...steps, text: String(count(edited) - gone.length) });
    return applyEdits(edited.text, edits);
  }
}
