import type { Json } from '../../change/json';
import { nameKey } from '../writing/catalogue';
import { meaningOf } from '../writing/entries';
import { type IdeaContext, remark } from './context';
import { characterOf, inventionRole, speakerOf } from './things';

/** A few words that start with no small letter and are no sentence: "Old Tom", but not "Listen to me, friend". */
const LOOKS_LIKE_A_NAME = /^(?!\p{Ll})\p{L}[\p{L}\d'’.-]*(?: [\p{L}\d'’-]+){0,3}$/u;

/** The character of that name: from Who, from the game, or else a new one. */
function speakerNamed(context: IdeaContext, name: string): string | undefined {
  const listed = context.idea.who?.find(({ text }) => nameKey(text) === nameKey(name));
  if (listed) return characterOf(context, listed);
  const entry = { text: name, create: 'characters' };
  const isKnown =
    meaningOf(context.present, 'who', entry).is === 'in_game' ||
    context.set.roles.has(inventionRole('characters', name));
  if (!isKnown && !LOOKS_LIKE_A_NAME.test(name)) return undefined;
  if (!isKnown)
    remark(
      context,
      'assumed',
      `“${name}” speaks: it is a new character.`,
      `« ${name} » parle : c’est un nouveau personnage.`,
    );
  return characterOf(context, entry);
}

/** "Name: words" is said by that character. Any other line goes on with the same speaker. */
export function spokenSteps(context: IdeaContext): Json[] {
  for (const entry of context.idea.who ?? []) characterOf(context, entry);
  let speaker = speakerOf(context);
  const lines = (context.idea.script ?? '').split('\n').filter((line) => line.trim() !== '');
  return lines.map((line) => {
    const [, name, words = ''] = /^([^:]{1,60}):(.+)$/.exec(line) ?? [];
    const named = name === undefined ? undefined : speakerNamed(context, name.trim());
    speaker = named ?? speaker;
    return { type: 'line', ...(speaker && { speaker }), text: context.text((named ? words : line).trim()) };
  });
}
