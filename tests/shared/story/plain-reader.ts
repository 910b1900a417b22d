class Runaway extends Error {}

/**
 * A second reading of schema 93 on a map, written from its description: it walks the data itself, with no lowering, so
 * that a mistake in `compile` shows. Scenes are generators that yield where they wait.
 */
export function plainPlay(data, actions) {
  const out = { log: [], said: [], commands: [] };
  const [values, spent, disarmed] = [new Map(), new Set(), new Set()];
  let [room, beaten, steps, firings] = [undefined, new Set(), 0, 0];

  const range = (address) => {
    const [head, id, tail] = address.split('.');
    const fact = data.facts?.[id];
    if (head === 'fact')
      return fact.type === 'int' ? [fact.min ?? 0, fact.max ?? Infinity, fact.default ?? 0] : [0, 1, fact.default ?? 0];
    if (head === 'quests') return [0, { state: 3, stage: data.quests[id].stages?.length ?? 0, reached: 1 }[tail], 0];
    if (head === 'weapons') return [0, 1, data.weapons[id].starting ?? 0];
    if (head === 'key_items') return [0, data.key_items[id].max ?? 1, 0];
    return [0, head === 'employees' ? 1 : Infinity, 0];
  };
  const read = (address, forWave) => {
    const [head, id, tail] = address.split('.');
    if (address === 'player.dimension') return 1;
    if (head === 'rooms') return Number(room === id && (tail === 'current' || (!forWave && !wave())));
    return values.get(address) ?? Number(range(address)[2]);
  };
  const clamp = (address, value) => Math.max(range(address)[0], Math.min(range(address)[1], value));
  const write = ({ address, op, value }) =>
    values.set(address, clamp(address, Number(value) + (op === 'add' ? read(address) : 0)));
  const count = (address) => write({ address, op: 'add', value: 1 });
  const compare = (a, op, b) =>
    ({ '==': a === b, '!=': a !== b, '<': a < b, '<=': a <= b, '>': a > b, '>=': a >= b })[op];
  const all = (list = [], forWave = false) =>
    list.every((item) =>
      item.any
        ? item.any.some((inner) => all(inner, forWave))
        : compare(read(item.address, forWave), item.op, Number(item.value)),
    );
  const holds = (item) => all(item.conditions) && !(item.once && spent.has(item.id)) && item.weight !== 0;
  const spend = (item) => item.once && spent.add(item.id);
  const wave = () => data.rooms[room].waves?.find((each) => !beaten.has(each) && all(each.conditions, true));
  const goTo = (id) => {
    [room, beaten] = [id, new Set()];
  };
  const fill = (text) =>
    (typeof text === 'object' ? Object.values(text)[0] : text).replace(/\\\{|\{([^{}]+\.[^{}]+)\}/g, (_, address) =>
      address ? read(address) : '{',
    );
  const optionsOf = (step) => step.options ?? step.branches ?? [];
  const contains = (list = [], label) =>
    list.some(
      (step) =>
        (step.type === 'label' && step.name === label) ||
        optionsOf(step).some((option) => contains(option.steps, label)),
    );

  /** Runs a body, from a label inside it if one is given. Returns the jump that leaves it, if any. */
  function* body(scene, list = [], label = undefined) {
    const first = label === undefined ? 0 : list.findIndex((step) => contains([step], label));
    for (const [index, step] of [...list.entries()].slice(first)) {
      let option =
        index === first && label !== undefined
          ? optionsOf(step).find((each) => contains(each.steps, label))
          : undefined;
      const isJumpedInto = option !== undefined;
      if (!isJumpedInto) {
        if (++steps > 10_000) throw new Runaway();
        if (!holds(step)) continue;
        if (step.type === 'end' || step.type === 'goto') return step;
        if (step.type === 'set_value') write(step);
        if (step.type === 'move') goTo(step.room);
        if (step.type === 'command') out.commands.push({ name: step.name, args: step.args ?? [] });
        if (step.type === 'line') out.said.push({ scene, id: step.id, speaker: step.speaker, text: fill(step.text) });
        if (step.type === 'line') spend(step);
        option = optionsOf(step).find(holds);
        if (option && step.type !== 'if') option = step.options[yield step];
        if (!option) continue;
        spend(option);
      }
      const jump = yield* body(scene, option.steps, isJumpedInto ? label : undefined);
      if (jump || option.goto !== undefined) return jump ?? { label: option.goto };
    }
    return undefined;
  }
  function* playScene(first) {
    let [scene, jump] = [undefined, { scene: first }];
    while (jump && jump.type !== 'end') {
      if (jump.scene !== undefined) {
        if (scene !== undefined) count(`story_scenes.${scene}.times_played`);
        scene = jump.scene;
        out.log.push(`scene:${scene}`);
      }
      jump = yield* body(scene, data.story_scenes[scene].steps, jump.label);
    }
    count(`story_scenes.${scene}.times_played`);
  }
  const lineOf = (id) => data.characters[id].dialogues?.findIndex(({ conditions }) => all(conditions)) ?? -1;
  function* speak(id) {
    const index = lineOf(id);
    if (index < 0) return;
    out.log.push(`line:${id}:${index}`);
    count(`characters.${id}.times_talked`);
    yield* playScene(data.characters[id].dialogues[index].scene);
  }
  function* turn(work) {
    yield* work() ?? [];
    for (const triggers = Object.entries(data.story_triggers ?? {}); ; ) {
      for (const [id, { conditions }] of triggers) if (!all(conditions)) disarmed.delete(id);
      const [id, trigger] =
        triggers.find(
          ([id, { once, conditions }]) =>
            !disarmed.has(id) && all(conditions) && !(once && read(`story_triggers.${id}.times_fired`)),
        ) ?? [];
      if (!trigger) return;
      if (++firings > 1000) throw new Runaway();
      disarmed.add(id);
      out.log.push(`trigger:${id}`);
      count(`story_triggers.${id}.times_fired`);
      trigger.on_fired?.forEach(write);
      if (trigger.scene) yield* playScene(trigger.scene);
      if (trigger.dialogue) yield* speak(trigger.dialogue);
    }
  }
  const canHurt = (id) => {
    const owned = Object.entries(data.weapons ?? {}).filter(([weapon]) => read(`weapons.${weapon}.owned`));
    return ['direct', ...owned.flatMap(([, { damage_types }]) => damage_types)].some(
      (type) => (data.enemies[id].resistances?.[type] ?? 1) > 0.1,
    );
  };
  const kill = (id) => {
    count(`enemies.${id}.times_killed`);
    data.enemies[id].on_killed?.forEach(write);
  };

  /** Each possible action with what it does. */
  const offers = () => {
    const [found, pending] = [new Map(), wave()];
    if (pending)
      return (pending.enemies ?? []).every(canHurt)
        ? found.set('fight', () => void (beaten.add(pending) && pending.enemies?.forEach(kill)))
        : found;
    for (const exit of data.rooms[room].exits ?? [])
      if (all(exit.conditions) && all(data.rooms[exit.room].conditions))
        found.set(`enter ${exit.room}`, () => goTo(exit.room));
    for (const id of data.rooms[room].elements ?? []) {
      const element = { ...data.room_elements[id], id: `element ${id}` };
      const { character, scene, enemy, vanish_conditions: vanish = [], required_item: item } = element;
      if (!holds(element) || (vanish.length > 0 && all(vanish)) || (item && !read(`key_items.${item}.owned`))) continue;
      const spending = (work) => () => {
        spend(element);
        return work();
      };
      if (character && lineOf(character) >= 0) found.set(`talk ${character}`, () => speak(character));
      if (scene)
        found.set(
          `use ${id}`,
          spending(() => playScene(scene)),
        );
      if (enemy && canHurt(enemy))
        found.set(
          `fight ${id}`,
          spending(() => kill(enemy)),
        );
    }
    return found;
  };

  try {
    let running = turn(() => goTo(data.world.start));
    let waiting = running.next().value;
    const available = () =>
      waiting
        ? waiting.options.flatMap((option, index) =>
            holds(option) ? `${waiting.type === 'choice' ? 'choose' : 'roll'} ${index}` : [],
          )
        : [...offers().keys()];
    for (const action of actions) {
      [steps, firings] = [0, 0];
      const [, address, value] = /^game (.*) (\S+)$/.exec(action) ?? [];
      if (!address && !available().includes(action)) return { refused: action };
      if (!waiting) running = turn(address ? () => void write({ address, op: 'set', value }) : offers().get(action));
      waiting = running.next(Number(action.split(' ')[1])).value;
    }
    const starts = [
      ...Object.keys(data.facts ?? {}).map((id) => `fact.${id}`),
      ...Object.keys(data.weapons ?? {}).map((id) => `weapons.${id}.owned`),
    ];
    const addresses = [
      ...values.keys(),
      ...starts,
      'player.dimension',
      `rooms.${room}.current`,
      `rooms.${room}.cleared`,
    ];
    return {
      ...out,
      values: Object.fromEntries(
        addresses.map((address) => [address, read(address)]).filter(([, value]) => value !== 0),
      ),
      available: available().sort(),
      options:
        waiting?.type === 'choice'
          ? waiting.options.map((option) => ({ text: fill(option.text), open: holds(option) }))
          : [],
      refused: null,
    };
  } catch (error) {
    if (error instanceof Runaway) return { runaway: true };
    throw error;
  }
}
