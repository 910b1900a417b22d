import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Classes, globalNamesIn } from '../../../src-shared/godot/classes/classes';
import { parseResource } from '../../../src-shared/godot/resources/file';
import { readResource } from '../../../src-shared/godot/resources/read';
import { schemaOfClass } from '../../../src-shared/godot/resources/schema';
import { writeResource } from '../../../src-shared/godot/resources/write';
import { Failure } from '../../../src-shared/messages/failure';
import { ROOT } from '../../support/project';
import { runs } from '../../support/runs';

function contextOf(scripts) {
  const names = new Map(
    Object.entries(scripts).flatMap(([path, text]) => globalNamesIn(text, path).map((name) => [name, `res://${path}`])),
  );
  const classes = new Classes({ source: (path) => scripts[path.slice(6)], pathOf: (name) => names.get(name) });
  const none = () => undefined;
  return {
    classes,
    locate: ({ path }) => path,
    collectionOf: none,
    idAt: none,
    pathOf: none,
    describe: none,
    isMoved: () => false,
  };
}

function fieldsOf(scripts) {
  const context = contextOf(scripts);
  return schemaOfClass(context.classes.at(`res://${Object.keys(scripts)[0]}`), [], context).properties;
}

const CARD = `using Godot;
namespace Game.Cards;

/// <summary>A card.</summary>
[GlobalClass]
public partial class Card : Piece, IPlayable
{
    public const int Most = 3 * 3;
    /// <summary>
    /// Mana to pay.
    /// </summary>
    [Export(PropertyHint.Range, "0,10,1")] public int Cost { get; set; } = Most - 1;
    [Export] private float _speed = 1.5f; // [Export] int Commented;
    [ExportGroup("Look")]
    [Export] public Suit Suit { get; set; } = Suit.Cups;
    [Export] public Vector2I Size = new(2, 3);
    [Export] public Godot.Collections.Array<string> Tags { get; set; } = new() { "a", @"b\\" };
    [Export] public Texture2D? Art { get => _art; set { _art = value; } }
    [Export] public int Rolled = 1;
    public int Hidden => 4;
    public Card() { Rolled = GD.RandRange(1, 6); }
}`;
const PIECE =
  'namespace Game {\n public enum Suit { Wands = 1, Cups }\n public partial class Piece : Resource { [Export] public string Title; } }';

test('C#: properties and fields, inherited ones first, with their hints and defaults', () => {
  const fields = fieldsOf({ 'Card.cs': CARD, 'Piece.cs': PIECE });
  expect(Object.entries(fields).map(([key, field]) => [key, field['x-initial']])).toEqual(
    Object.entries({
      Title: '',
      Cost: 8,
      _speed: 1.5,
      Suit: 2,
      Size: { x: 2, y: 3 },
      Tags: ['a', 'b\\'],
      Art: null,
      Rolled: undefined,
    }),
  );
  expect(fields).toMatchObject({
    Cost: { maximum: 10, description: 'Mana to pay.' },
    Suit: { enum: [1, 2] },
    Art: { 'x-class': 'Texture2D' },
  });
});

test.each([
  ['@export\nvar a := 7 / 2', 3],
  ['@export var a: float = -1 # @export var b', -1],
  ['enum { X, Y = X + 4, Z }\n@export var a = Z', 5],
  ['enum Kind\n{\n\tX,\n\tY,\n}\n@export var a := Kind.Y', 1],
  ['const B = preload("b.gd")\n@export var a := B.Kind.LAST', 1],
  ['@export var a: Array[int] = [\n\t1, # one\n\t0x10,\n]', [1, 16]],
  ['@export var a := Color("#ff000080").darkened(0.1)', undefined],
  ['@export var a := "x".hash()', undefined],
  ['const A = C\nconst C = A\n@export var a: int = A', undefined],
  ['@export var a := 1\nfunc _init():\n\tif randf() > 0.5:\n\t\ta = 2', undefined],
  ['class Inner:\n\t@export var b := 1\n@export var a := """x\n@export var c"""', 'x\n@export var c'],
])('GDScript: the default of %j', (body, initial) => {
  const fields = fieldsOf({ 'a.gd': `extends Resource\n${body}\n`, 'b.gd': 'enum Kind { FIRST, LAST }' });
  expect(Object.entries(fields).map(([key, field]) => [key, field['x-initial']])).toEqual([['a', initial]]);
});

const fixture = (path) => readFileSync(join(ROOT, 'fixtures/resources', path), 'utf8');
const SCRIPTS = Object.fromEntries(
  ['item', 'monster', 'thing', 'effect', 'rules'].map((name) => [`scripts/${name}.gd`, fixture(`scripts/${name}.gd`)]),
);
const PIECES = [
  ...'"\\[](){},:;=&#\n -.e1',
  'null',
  'inf',
  'SubResource("Resource_bite")',
  'ExtResource("9")',
  'Array[int](',
  '\r\n',
  '',
];

const damaged = (text) =>
  fc
    .array(fc.tuple(fc.nat(text.length), fc.nat(12), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 3 })
    .map((cuts) => cuts.reduce((now, [at, length, piece]) => now.slice(0, at) + piece + now.slice(at + length), text));

test('a damaged resource is refused with its place, or else is written back byte for byte', () => {
  const context = contextOf(SCRIPTS);
  const texts = fc.oneof(damaged(fixture('data/monsters/cave/boss.tres')), damaged(fixture('data/items/potion.tres')));
  let read = 0;
  const check = (text) => {
    let file: ReturnType<typeof parseResource>;
    try {
      file = parseResource(text, 'a.tres');
    } catch (error) {
      expect(error).toBeInstanceOf(Failure);
      return void expect(error.message).toMatch(/^a.tres, line \d+, column \d+: /);
    }
    read++;
    const record = readResource(file, context);
    expect(writeResource(file, record, context, 'a.tres')).toBe(text);
    const renamed = { ...record, name: 'Other' };
    expect(readResource(parseResource(writeResource(file, renamed, context, 'a.tres'), 'a.tres'), context)).toEqual(
      renamed,
    );
  };
  fc.assert(fc.property(texts, check), { numRuns: runs(2000) });
  expect(read).toBeGreaterThan(runs(100));
});

test('a damaged script still gives fields', () => {
  const scripts = fc.oneof(
    damaged(SCRIPTS['scripts/item.gd']).map((text) => ({ ...SCRIPTS, 'scripts/item.gd': text })),
    damaged(CARD).map((text) => ({ 'Card.cs': text, 'Piece.cs': PIECE })),
  );
  fc.assert(
    fc.property(scripts, (each) => typeof fieldsOf(each) === 'object'),
    { numRuns: runs(400) },
  );
});
