import * as z from 'zod';
import { channelName, channelSetting } from './audio';
import { field, onlyIn, prose, reference, required, shownOnly, since93, since94, withRole } from './describe';
import { expression, namedValues } from './expression';
import { address, conditions, effect } from './rules';

const text = shownOnly(field(prose, ['Text', 'Texte']));
const label = required(z.string(), ['Label', 'Repère']);

/** What a line, an option and a branch share. An `id` changes nothing in play, so schema 92 may have it. */
const spendable = {
  id: field(withRole(z.string(), 'step-id'), ['Id', 'Identifiant']),
  once: since93(field(z.boolean(), ['Only once', 'Une seule fois'])),
};

const speaker = shownOnly(field(reference('characters'), ['Speaker', 'Qui parle']));

/** What schema 94 adds to the words of a line or an option. */
const wording = {
  speaker_name: since94(
    shownOnly(
      field(
        withRole(z.string(), 'template'),
        ['Name shown', 'Nom affiché'],
        [
          'In the place of the speaker’s name. It may show {values}.',
          'À la place du nom de qui parle. Il peut afficher des {valeurs}.',
        ],
      ),
    ),
  ),
  markup: since94(
    shownOnly(
      field(
        z.boolean(),
        ['Markup', 'Balises'],
        ['[b]Brackets[/b] in its texts are markers.', 'Les [b]crochets[/b] de ses textes sont des balises.'],
      ),
    ),
  ),
  values: namedValues,
};

const sceneReference = field(reference('story_scenes'), ['Scene', 'Scène']);
const computedScene = field(expression, ['Scene, by an expression', 'Scène, par une expression']);

const branchHead = z.object({ conditions, ...spendable });
const candidateHead = branchHead.extend({
  file: shownOnly(
    field(
      z.string(),
      ['Imported from', 'Importé de'],
      [
        'Importing this file again may replace or remove the candidate.',
        'Importer à nouveau ce fichier peut remplacer ou retirer le candidat.',
      ],
    ),
  ),
});
const optionHead = z.object({
  text,
  conditions,
  goto: field(z.string(), ['Go to', 'Aller à']),
  ...spendable,
  speaker: since94(speaker),
  ...wording,
});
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
  stepOf('line', { speaker, text, ...spendable, ...wording }),
  stepOf('set_value', effect.shape),
  stepOf('label', { name: label }),
  stepOf('goto', { label: label.optional(), scene: since93(sceneReference), scene_named: since94(computedScene) }),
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
      values: namedValues,
      no_wait: since94(
        field(
          z.boolean(),
          ['Does not wait', 'N’attend pas'],
          [
            'The scene goes on without seeing what the game sets here.',
            'La scène continue sans voir ce que le jeu règle ici.',
          ],
        ),
      ),
    }),
  ),
  since94(stepOf('assign', { address, to: required(expression, ['Value', 'Valeur']) })),
  since94(stepOf('call', { expression: required(expression, ['Function', 'Fonction']) })),
  since94(stepOf('detour', { scene: sceneReference, scene_named: computedScene })),
  since94(stepOf('return', {})),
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
        | { type: 'group'; options?: Branch[] | undefined }
      ));

export const steps: z.ZodType<Step[]> = withRole(z.array(z.lazy(() => step)), 'steps');

const body = { steps: since93(field(steps, ['Then', 'Alors'])) };

export const step: z.ZodType<Step> = z.discriminatedUnion('type', [
  ...plainSteps,
  stepOf('choice', { options: field(z.array(optionHead.extend(body)), ['Options', 'Options']) }),
  since93(stepOf('if', { branches: field(z.array(branchHead.extend(body)), ['Branches', 'Branches']) })),
  since93(stepOf('random', { options: field(z.array(rollHead.extend(body)), ['Outcomes', 'Issues']) })),
  since94(stepOf('group', { options: field(z.array(candidateHead.extend(body)), ['Candidates', 'Candidats']) })),
]);
