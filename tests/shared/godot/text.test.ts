import { describe, expect, it } from 'vitest';
import { parseSections, parseSettings, parseVariant } from '../../../src-shared/godot/text/parse';
import { linkedId, textOf, valueAt, variantsIn } from '../../../src-shared/godot/text/syntax';
import { applyEdits, writeEscaped, writeFloat, writeString } from '../../../src-shared/godot/text/write';

const SCENE = `[gd_scene format=3 uid="uid://abc"]

[ext_resource type="Script" path="res://door.gd" id="1_a"]

; a comment
[node name="Door" type="Node2D" groups=["doors"]]
script = ExtResource("1_a")
text = "Two
[lines] \\"here\\""
"odd key" = Dictionary[StringName, Array]({
&"a": [1, -2.5e-07, inf_neg, null,],
})
keys = Array[ExtResource("1_a")]([])
big = 9007199254740993
`;

describe("Godot's text format", () => {
  it('reads sections, attributes and values, each with its place', () => {
    const [, script, node] = parseSections(SCENE, 'door.tscn');
    expect(textOf(valueAt(script?.attributes, 'path'))).toBe('res://door.gd');
    expect(linkedId(valueAt(node?.properties, 'script'), 'ExtResource')).toBe('1_a');
    expect(valueAt(node?.properties, 'big')).toMatchObject({ value: 9007199254740993n });
    const odd = variantsIn(valueAt(node?.properties, 'odd key') ?? expect.fail());
    expect(odd.flatMap((each) => ('value' in each ? [each.value] : []))).toEqual([
      'StringName',
      'Array',
      'a',
      1,
      -2.5e-7,
      -Infinity,
    ]);
    const text = valueAt(node?.properties, 'text') ?? expect.fail();
    expect(textOf(text)).toBe('Two\n[lines] "here"');
    expect(applyEdits(SCENE, [{ ...text, text: writeString('One') }])).toBe(SCENE.replace(/"Two.*here\\""/s, '"One"'));
  });

  it('reads settings, with a BOM and CRLF', () => {
    const text =
      '\ufeffconfig_version=5\r\n\r\n[my-tool.x]\r\n\r\nconfig/name="A"\r\nup={\r\n"events": [Object(InputEventKey,"keycode":0)\r\n]\r\n}\r\n';
    const sections = parseSettings(text, 'project.godot');
    expect(sections.map(({ name, properties }) => [name, ...properties.map(({ key }) => key)])).toEqual([
      ['', 'config_version'],
      ['my-tool.x', 'config/name', 'up'],
    ]);
  });

  it.each([
    ['[resource]\na = "open\\"', 'line 2, column 5: a closing quote is missing'],
    ['[resource]\na = [1 2]', 'line 2, column 8: a "," or a "]" is missing'],
    ['[resource]\n<<<<<<< HEAD\na = 1', 'line 2, column 1: git left conflict markers here'],
    [`[resource]\na = ${'['.repeat(9999)}`, 'more than 100 levels'],
    ['RSRC', 'line 1, column 1: a "[" is missing'],
  ])('names the place of a fault (%#)', (text, message) => {
    expect(() => parseSections(text, 'a.tres')).toThrow(message);
  });

  it('reads back what it writes', () => {
    const text = 'a\\"\'\n\t\u00e9\\';
    expect([writeString(text), `&${writeEscaped(text)}`].map((each) => textOf(parseVariant(each, '')))).toEqual([
      text,
      text,
    ]);
    expect([2, 0.1, 1e-7, 1e21].map(writeFloat)).toEqual(['2.0', '0.1', '1e-07', '1e+21']);
  });
});
