import type { Path } from '../change/path';
import type { Expression } from '../data/schema/expression';
import type { Step } from '../data/schema/steps';
import { isWhole, typeOfAddress } from '../data/values/types';
import { phrase } from '../messages/language';
import type { Binder } from './binder';
import { type Assign, at as item } from './rules';
import { mayOverflow } from './terms';

/** An `assign`, or a `set_value` on a fact that no whole number stands for. */
export function lowerAssignment(
  bind: Binder,
  step: Extract<Step, { type: 'assign' | 'set_value' }>,
  at: Path,
): Omit<Assign, 'does' | 'target'> & { readonly to: Expression } {
  const { game, terms } = bind;
  const { address } = step;
  const to: Expression =
    step.type === 'assign' ? step.to : step.op === 'set' ? step.value : { op: '+', args: [{ address }, step.value] };
  const place = step.type === 'assign' ? [...at, 'to'] : at;
  const type = typeOfAddress(game, address);
  const term = terms.term(to, place, type);
  const slot = bind.slot(address);
  const { pooled } = item(bind.slots, slot);
  if (terms.richFact(address)?.computed !== undefined) terms.report([...at, 'address'], computedFactWords(address));
  else if (type === 'number' && !pooled && !isWhole(game, to))
    terms.report(
      place,
      phrase(
        `This may be a decimal, and ${address} holds whole numbers. Round it, or make the fact a decimal number.`,
        `Ceci peut être un décimal, et ${address} contient des entiers. Arrondissez-le, ou faites du fait un nombre décimal.`,
      ),
    );
  return { slot, term, to, mayFail: mayOverflow(term, pooled === 'string'), writes: bind.anyChange(slot, at) };
}

function computedFactWords(address: string): ReturnType<typeof phrase> {
  return phrase(`${address} is worked out, so nothing may set it.`, `${address} est calculé : rien ne peut l’écrire.`);
}
