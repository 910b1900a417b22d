import { asObject, type JsonObject, keysOf } from '../../../src-shared/change/json';
import { nameOf } from '../../../src-shared/data/names';
import { freeId } from '../../../src-shared/data/records';
import type { Translate } from '../../../src-shared/messages/language';
import { type Create, withElementFor } from '../../../src-shared/narrative/writing/put-in-room';
import { draftDocument } from '../../project/documents';
import type { PickerOption } from '../../ui/Picker';
import { withNamedRecord } from '../record-actions';

export const createInDraft: Create = (data, record, fields) => withNamedRecord(data, record, '', fields);

/** No id can start with it. */
const PERSON = '\n';

interface People {
  options(): PickerOption[];
  /** False for an option that is not one of these. */
  pick(value: string): boolean;
  create(thing: (name: string) => void): { label(name: string): string; run(name: string): void }[];
}

/** Where a room element is asked for, a character can be picked or made too, and gets an element that stands for it. */
export function peopleAsElements(write: (data: JsonObject, element: string) => JsonObject, t: Translate): People {
  const place = (data: JsonObject, id: string): JsonObject =>
    write(...withElementFor(data, { collection: 'characters', id }, createInDraft));
  return {
    options: () =>
      keysOf(asObject(draftDocument.value.characters)).map((id) => ({
        value: PERSON + id,
        label: nameOf(draftDocument.value, 'characters', id, t.language),
        hint: t('character', 'personnage'),
      })),
    pick(value) {
      if (value.startsWith(PERSON)) draftDocument.edit((data) => place(data, value.slice(PERSON.length)));
      return value.startsWith(PERSON);
    },
    create: (thing) => [
      {
        label: (name) => t(`Create the character “${name}”`, `Créer le personnage « ${name} »`),
        run: (name) =>
          draftDocument.edit((data) => {
            const id = freeId(data, 'characters', name);
            return place(withNamedRecord(data, { collection: 'characters', id }, name), id);
          }),
      },
      { label: (name) => t(`Create the thing “${name}”`, `Créer l’objet « ${name} »`), run: thing },
    ],
  };
}

const NOBODY = '';

/** Whom a new element can stand for: nobody, a new character of its name, or one that the game has. */
export function personOptions(data: JsonObject, t: Translate): { value: string; label: string }[] {
  return [
    { value: NOBODY, label: t('Nobody: it is a thing', 'Personne : c’est un objet') },
    { value: PERSON, label: t('A new character of this name', 'Un nouveau personnage de ce nom') },
    ...keysOf(asObject(data.characters)).map((id) => ({
      value: id,
      label: nameOf(data, 'characters', id, t.language),
    })),
  ];
}

export function personNamed(data: JsonObject, name: string, t: Translate): string {
  const wanted = name.trim().toLowerCase();
  return personOptions(data, t).find(({ label }) => label.toLowerCase() === wanted)?.value ?? NOBODY;
}

/** The game with that one of `personOptions`, and the fields that link an element to them. */
export function withPerson(data: JsonObject, person: string | undefined, name: string): [JsonObject, JsonObject] {
  if (person !== PERSON) return [data, person ? { character: person } : {}];
  const id = freeId(data, 'characters', name);
  return [withNamedRecord(data, { collection: 'characters', id }, name), { character: id }];
}
