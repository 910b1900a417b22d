import fc from 'fast-check';
import { entriesOf, isList, isObject, objectOf } from '../../src-shared/change/json';

const key = fc.constantFrom('a', 'b', 'c', 'id', 'x', 'y', '2', '10', '007', '__proto__', 'constructor', 'é/"');
const scalar = fc.oneof(
  fc.constantFrom(null, true, false, '', 'x', 'é/\\"\n😀', '}],', 0.5, 1e21 / 1e10, 9007199254740993n),
  fc.integer({ min: -2, max: 4 }),
);
const objectFrom = (value) => fc.array(fc.tuple(key, value), { maxLength: 5 }).map(objectOf);

export const { value: jsonValue } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 5 }), objectFrom(tie('value'))),
}));
export const jsonObject = objectFrom(jsonValue);

function edit(value, { route, verb, position, name, fresh }) {
  if (!isList(value) && !isObject(value)) return fresh;
  const members = isList(value) ? value.map((item) => ['', item]) : entriesOf(value);
  const at = (route[0] ?? position) % Math.max(1, members.length);
  if (route.length > 0 && members[at])
    members[at] = [members[at][0], edit(members[at][1], { route: route.slice(1), verb, position, name, fresh })];
  else if (verb === 'add') members.splice(at, 0, [name, fresh]);
  else if (verb === 'remove') members.splice(at, 1);
  else if (verb === 'move') members.push(...members.splice(at, 1));
  else if (members[at]) members[at] = [name, members[at][1]];
  return isList(value) ? members.map(([, item]) => item) : objectOf(members);
}

/** A function that makes a few edits, at any depth, as a person would. */
export const someEdits = fc
  .array(
    fc.record({
      route: fc.array(fc.nat(5), { maxLength: 3 }),
      verb: fc.constantFrom('add', 'remove', 'move', 'rename'),
      position: fc.nat(5),
      name: key,
      fresh: jsonValue,
    }),
    { minLength: 1, maxLength: 4 },
  )
  .map((edits) => (value) => edits.reduce(edit, value));
