import { brokenAt } from '../../change/parse';
import { phrase } from '../../messages/language';
import { resolvePath } from '../paths';
import { parseSections } from '../text/parse';
import { idOf, linkedId, type Section, textOf, type Variant, valueAt } from '../text/syntax';

/** Another file, as a resource names it. Godot goes by the UID, and by the path where it knows no such UID. */
export interface Link {
  readonly path: string;
  readonly uid: string | undefined;
}

/** A `.tres`. */
export interface ResourceFile extends Link {
  readonly text: string;
  readonly head: Section;
  /** The `ext_resource`s and the `sub_resource`s, by id. */
  readonly externals: ReadonlyMap<string, Section>;
  readonly internals: ReadonlyMap<string, Section>;
  readonly main: Section;
}

export function attribute(section: Section | undefined, key: string): string | undefined {
  return idOf(valueAt(section?.attributes, key));
}

/** `label` is its path in the game's folder. */
export function parseResource(text: string, label: string): ResourceFile {
  const sections = parseSections(text, label);
  const head = sections[0];
  const main = sections.at(-1);
  if (head?.name !== 'gd_resource' || main?.name !== 'resource') {
    const tag = head?.name === 'gd_resource' ? '[resource]' : '[gd_resource]';
    const cause = phrase(`the section ${tag} is missing`, `il manque la section ${tag}`);
    throw brokenAt(text, tag === '[resource]' ? text.length : 0, label, cause, 'broken_file');
  }
  if (Number(attribute(head, 'format')) < 3)
    throw brokenAt(
      text,
      0,
      label,
      phrase('Godot 3 saved it: save it in Godot 4', 'il date de Godot 3 : enregistrez-le dans Godot 4'),
      'broken_file',
    );
  const externals = new Map<string, Section>();
  const internals = new Map<string, Section>();
  for (const section of sections) {
    if (section.name === 'ext_resource') externals.set(attribute(section, 'id') ?? '', section);
    if (section.name === 'sub_resource') internals.set(attribute(section, 'id') ?? '', section);
  }
  return { path: `res://${label}`, uid: attribute(head, 'uid'), text, head, externals, internals, main };
}

export function linkOf(file: ResourceFile, external: Section): Link {
  return { path: resolvePath(file.path, attribute(external, 'path') ?? ''), uid: attribute(external, 'uid') };
}

/** The other file that a value names, if it names one. */
export function linkIn(file: ResourceFile, value: Variant | undefined): Link | undefined {
  if (value?.kind !== 'call') return undefined;
  if (value.name === 'Resource') return { path: textOf(value.args.at(-1)) ?? '', uid: undefined };
  const external = file.externals.get(linkedId(value, 'ExtResource') ?? '');
  return external && linkOf(file, external);
}

export function scriptOf(file: ResourceFile, section: Section): Link | undefined {
  return linkIn(file, valueAt(section.properties, 'script'));
}

const UID_DIGITS = 'abcdefghijklmnopqrstuvwxy012345678';

/** The `uid://` of 63 bits, in the 34 digits that Godot uses. */
export function uidText(bits: bigint): string {
  let text = '';
  for (let rest = BigInt.asUintN(63, bits); rest > 0n; rest /= 34n) text = UID_DIGITS.charAt(Number(rest % 34n)) + text;
  return `uid://${text}`;
}
