import { asList, asObject, equal, type Json } from '../../change/json';
import { getAt, type Path, setAt } from '../../change/path';
import { listsIn, recordOf, type Sent, type Sides, withTags } from './item-tags';
import { has, type Records, recordsIn } from './records';
import { choiceRole } from './roles';

// What an idea says moves to another scene when it joins or leaves a choice, and the door to an invented room moves when
// its neighbour goes. What was edited there in the game goes along.

/** Where a part stands in one sending. */
interface Home {
  readonly record: Path;
  read(records: Records): Json | undefined;
  /** Puts the part in this home, adding to `records` what they lack of it. `model` has it whole. */
  write(records: Records, part: Json, model: Records): Records;
}

function sceneHome(record: Path): Home {
  const path = [...record, 'steps'];
  return { record, read: (records) => getAt(records, path), write: (records, steps) => setAt(records, path, steps) };
}

/** In schema 92 an option's body stands after the choice, from its label to the `end` before the next option's. */
function bodyOf(steps: readonly Json[], options: readonly Json[], label: Json): [number, number] | undefined {
  const isLabel = (step: Json | undefined, name: Json | undefined): boolean =>
    asObject(step).type === 'label' && asObject(step).name === name;
  const start = steps.findIndex((step) => isLabel(step, label)) + 1;
  const next = steps.findIndex(
    (step, index) => index >= start && options.some((one) => isLabel(step, asObject(one).goto)),
  );
  const end = next < 0 ? steps.length : next;
  return start === 0 ? undefined : [start, equal(steps[end - 1], { type: 'end' }) ? end - 1 : end];
}

function optionHome(record: Path, id: string): Home {
  const stepsPath = [...record, 'steps'];
  const find = (records: Records) => {
    const lists = listsIn(records, record);
    const path = lists.find((list) => asList(getAt(records, list)).some((one) => asObject(one).id === id)) ??
      lists[0] ?? [...stepsPath, 0, 'options'];
    const options = asList(getAt(records, path));
    const rank = options.findIndex((option) => asObject(option).id === id);
    const steps = asList(getAt(records, stepsPath));
    const option = asObject(options[rank]);
    const isFlat = option.goto !== undefined && option.steps === undefined;
    return {
      path,
      options,
      rank,
      option,
      steps,
      body: isFlat ? bodyOf(steps, options, option.goto ?? null) : undefined,
    };
  };
  return {
    record,
    read(records) {
      const { option, steps, body } = find(records);
      return body ? steps.slice(...body) : option.steps;
    },
    write(records, part, model) {
      let result = records;
      if (find(records).rank < 0) {
        const { path, options, steps } = find(records);
        const { option, body } = find(model);
        if (body) result = setAt(result, stepsPath, [...steps, { type: 'label', name: option.goto }, { type: 'end' }]);
        result = setAt(result, path, [...options, option]);
      }
      const { path, rank, steps, body } = find(result);
      if (!body) return setAt(result, [...path, rank, 'steps'], part);
      return setAt(result, stepsPath, steps.toSpliced(body[0], body[1] - body[0], ...asList(part)));
    },
  };
}

function doorHome(record: Path, room: string): Home {
  const path = [...record, 'exits'];
  const rankIn = (records: Records): number =>
    asList(getAt(records, path)).findIndex((exit) => asObject(exit).room === room);
  return {
    record,
    read: (records) => asList(getAt(records, path))[rankIn(records)],
    write(records, exit) {
      const exits = asList(getAt(records, path));
      return setAt(records, path, rankIn(records) < 0 ? [...exits, exit] : exits.with(rankIn(records), exit));
    },
  };
}

/** The room that a sending made an invented room open off. */
export function neighbourIn({ records }: Pick<Sent, 'records'>, room: string): string | undefined {
  const neighbour = getAt(records, ['rooms', room, 'exits', 0, 'room']);
  return typeof neighbour === 'string' ? neighbour : undefined;
}

function homesOf(sent: Sent, optionIds: ReadonlyMap<string, string>): Map<string, Home> {
  const homes = new Map<string, Home>();
  for (const key of Object.keys(sent.ideas)) {
    const scene = recordOf(sent, `${key} story_scenes`);
    const choice = recordOf(sent, choiceRole(key, 'choice'));
    if (scene) homes.set(`speech ${key}`, sceneHome(scene));
    else if (choice) homes.set(`speech ${key}`, optionHome(choice, optionIds.get(`option ${key}`) ?? ''));
  }
  for (const room of recordsIn({ rooms: sent.records.rooms }).filter((one) => !has(sent.before, one))) {
    const neighbour = neighbourIn(sent, room.id);
    if (neighbour !== undefined) homes.set(`door ${room.id}`, doorHome(['rooms', neighbour], room.id));
  }
  return homes;
}

/** The three sides with each part that was edited in the game already standing where the new sending has it. */
export function withPartsAligned(start: Sides): Sides {
  const { sides, ids } = withTags(start);
  const now = sides[2];
  const homes = homesOf(now, ids);
  let [was, data] = sides;
  for (const [name, old] of homesOf(was, ids)) {
    const home = homes.get(name);
    const sent = old.read(was.records);
    const edited = old.read(data);
    if (!home || equal(home.record, old.record) || !sent || !edited || equal(sent, edited)) continue;
    const { record } = home;
    if (getAt(was.records, record) === undefined) {
      const untouched = getAt(now.before, record);
      const fresh = untouched ?? getAt(now.records, record);
      was = {
        ...was,
        records: setAt(was.records, record, fresh),
        before: untouched ? setAt(was.before, record, untouched) : was.before,
      };
      if (!untouched) data = setAt(data, record, fresh);
    }
    // Its new home was deleted in the game, and that is asked about.
    if (getAt(data, record) === undefined) continue;
    was = { ...was, records: home.write(was.records, sent, now.records) };
    data = home.write(old.write(data, sent, was.records), edited, now.records);
  }
  return [was, data, now];
}
