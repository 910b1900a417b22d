import * as z from 'zod';
import { channelName, channelSetting } from './audio';
import { field, onlyIn, prose, reference, required, shownOnly, since93, withRole } from './describe';
import { conditions, effect } from './rules';

const text = shownOnly(field(prose, ['Text', 'Texte']));
const label = required(z.string(), ['Label', 'Repère']);

/** What a line, an option and a branch share. An `id` changes nothing in play, so schema 92 may have it. */
const spendable = {
  id: field(withRole(z.string(), 'step-id'), ['Id', 'Identifiant']),
  once: since93(field(z.boolean(), ['Only once', 'Une seule fois'])),
};

const branchHead = z.object({ conditions, ...spendable });
const optionHead = z.object({ text, conditions, goto: field(z.string(), ['Go to', 'Aller à']), ...spendable });
const rollHead = z.object({ weight: field(z.number().min(0), ['Weight', 'Poids']), conditions, ...spendable });

/** Any step is skipped when its conditions do not hold. */
const guard = z.object({ conditions: since93(conditions) });

function stepOf<const T extends string, S extends z.ZodRawShape>(
  type: T,
  shape: S,
): z.ZodObject<{ type: z.ZodLiteral<T> } & S & typeof guard.shape> {
  return z.object({ type: z.literal(type), ...shape, ...guard.shape });
}

const plainSteps = [
  stepOf('line', { speaker: shownOnly(field(reference('characters'), ['Speaker', 'Qui parle'])), text, ...spendable }),
  stepOf('set_value', effect.shape),
  stepOf('label', { name: label }),
  stepOf('goto', { label: label.optional(), scene: since93(field(reference('story_scenes'), ['Scene', 'Scène'])) }),
  stepOf('audio', {
    ...channelSetting.shape,
    clip: shownOnly(channelSetting.shape.clip),
    channel: field(channelName, ['Channel', 'Canal']),
  }),
  stepOf('end', {}),
  since93(onlyIn('map', stepOf('move', { room: required(reference('rooms'), ['Room', 'Salle']) }))),
  since93(
    stepOf('command', {
      name: required(z.string(), ['Command', 'Commande']),
      args: field(z.array(z.unknown()), ['Arguments', 'Arguments']),
    }),
  ),
] as const;

// TypeScript cannot infer a type that holds itself, so the steps that nest are spelt out.
interface Body {
  steps?: Step[] | undefined;
}
export type Branch = z.infer<typeof branchHead> & Body;
export type ChoiceOption = z.infer<typeof optionHead> & Body;
export type RollOption = z.infer<typeof rollHead> & Body;
export type Step =
  | z.infer<(typeof plainSteps)[number]>
  | (z.infer<typeof guard> &
      (
        | { type: 'choice'; options?: ChoiceOption[] | undefined }
        | { type: 'if'; branches?: Branch[] | undefined }
        | { type: 'random'; options?: RollOption[] | undefined }
      ));

export const steps: z.ZodType<Step[]> = withRole(z.array(z.lazy(() => step)), 'steps');

const body = { steps: since93(field(steps, ['Then', 'Alors'])) };

export const step: z.ZodType<Step> = z.discriminatedUnion('type', [
  ...plainSteps,
  stepOf('choice', { options: field(z.array(optionHead.extend(body)), ['Options', 'Options']) }),
  since93(stepOf('if', { branches: field(z.array(branchHead.extend(body)), ['Branches', 'Branches']) })),
  since93(stepOf('random', { options: field(z.array(rollHead.extend(body)), ['Outcomes', 'Issues']) })),
]);
