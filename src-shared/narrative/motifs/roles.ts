// A role says what a record is for. It names the idea that the record serves and never that idea's neighbours, so
// that the record is the same one whatever is inserted, deleted or linked around it.

/** The scene in which an idea is an option, or the fact that closes that choice. Each of its options has the role. */
export const choiceRole = (idea: string, part: 'choice' | 'chosen'): string => `${idea} ${part}`;

/** The fact that counts the ways to an idea, where the schema has no "or". */
export const counterRole = (idea: string): string => `${idea} counter`;

/** A trigger that adds to that counter. */
export const wayRole = (idea: string): string => `${idea} story_triggers way`;

/** The key item of the one dish that a quest sets aside, whichever idea asks for it first. */
export const SET_ASIDE_ROLE = 'set aside';

export const QUEST_ROLE = 'quest';
