import { type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { nameOf } from '../../../src-shared/data/names';
import type { Entry } from '../../../src-shared/narrative/plan';
import { nameKey } from '../../../src-shared/narrative/writing/catalogue';
import {
  collectionsFor,
  type EntryField,
  entryFromText,
  idsIn,
  kindName,
  meaningOf,
  placesIn,
  recordEntry,
} from '../../../src-shared/narrative/writing/entries';
import { inventionsOf } from '../../../src-shared/narrative/writing/invented';
import { planDocument } from '../../project/documents';
import { filterOptions } from '../../ui/Picker';
import { current, type OnScreen } from '../on-screen';

interface Suggestion {
  readonly label: string;
  readonly hint: string;
  entry(): Entry;
}

const MOST_SUGGESTED = 7;

function known({ game, plan, board, t }: OnScreen, field: EntryField): Suggestion[] {
  const collections = collectionsFor(game, field);
  const invented = inventionsOf(game, plan, board.storyKey).filter(({ collection }) =>
    collections.includes(collection),
  );
  return [
    ...invented.map(({ name, collection }) => ({
      label: name,
      hint: t('to create', 'à créer'),
      entry: () => ({ text: name, create: collection }),
    })),
    ...(field === 'where'
      ? placesIn(game).map(([place, name]) => ({ label: t(name), hint: '', entry: () => ({ text: t(name), place }) }))
      : []),
    ...(field === 'rewards'
      ? [...plan.reward_sets].map(([key, { name }]) => ({
          label: name,
          hint: t('Reward set', 'Ensemble'),
          entry: () => ({ text: name, reward_set: key }),
        }))
      : []),
    ...collections.flatMap((collection) =>
      idsIn(game, collection).map((id) => ({
        label: nameOf(game.data, collection, id, t.language),
        hint: kindName(collection, t),
        entry: () => recordEntry(game, t.language, collection, id),
      })),
    ),
  ];
}

function asTyped(field: EntryField, text: string): Entry {
  const { game, plan, board, t } = current();
  const invented = new Map(
    inventionsOf(game, plan, board.storyKey).map(({ name, collection }) => [nameKey(name), collection]),
  );
  return entryFromText(game, t.language, field, text, invented);
}

/** Takes free text: Enter keeps it as typed, and the arrow keys choose among the names that match. */
export function EntryInput({
  field,
  label,
  placeholder,
  onAdd,
}: {
  field: EntryField;
  label: string;
  placeholder: string;
  onAdd(entry: Entry): void;
}): ReactNode {
  const { game, t } = current();
  const id = useId();
  const [text, setText] = useState('');
  const [active, setActive] = useState<number>();
  const isOpen = active !== undefined;
  const all = useMemo(() => (isOpen ? known(current(), field) : []), [isOpen, field]);
  const typed = text.trim() === '' ? undefined : asTyped(field, text);
  const meaning = typed && meaningOf(game, field, typed);
  const kind = meaning && 'collection' in meaning ? kindName(meaning.collection, t) : '';
  const first = typed
    ? [
        {
          label: text.trim(),
          hint: meaning?.is === 'to_create' ? t('+ to create', '+ à créer') : kind,
          entry: () => typed,
        },
      ]
    : [];
  const others = filterOptions(all, text).filter(
    ({ label, hint }) => nameKey(label) !== nameKey(text) || (hint !== kind && meaning?.is === 'in_game'),
  );
  const suggestions = [...first, ...others.slice(0, MOST_SUGGESTED)];

  // What is typed and not yet entered is kept too, if the field or the page goes away.
  const pending = useRef({ typed, onAdd });
  pending.current = { typed, onAdd };
  const add = (entry: Entry | undefined): void => {
    pending.current.typed = undefined;
    setText('');
    setActive(undefined);
    if (entry) onAdd(entry);
  };
  useEffect(() => {
    const keep = (): void => {
      const { typed: entry, onAdd: keepEntry } = pending.current;
      pending.current.typed = undefined;
      if (!entry) return;
      keepEntry(entry);
      setText('');
      planDocument.keepRecoveryCopy();
    };
    addEventListener('beforeunload', keep);
    addEventListener('pagehide', keep);
    return () => {
      removeEventListener('beforeunload', keep);
      removeEventListener('pagehide', keep);
      keep();
    };
  }, []);

  return (
    <div className="entry-input">
      <input
        role="combobox"
        aria-label={label}
        aria-expanded={isOpen && suggestions.length > 0}
        aria-controls={id}
        aria-activedescendant={isOpen && suggestions[active] ? `${id}-${active}` : undefined}
        aria-autocomplete="list"
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setActive(target.value.trim() === '' ? undefined : 0);
        }}
        onClick={() => setActive(active ?? -1)}
        onBlur={() => document.hasFocus() && add(typed)}
        onKeyDown={(event) => {
          if (event.key === 'ArrowDown') setActive(isOpen ? Math.min(active + 1, suggestions.length - 1) : 0);
          else if (event.key === 'ArrowUp') setActive(Math.max((active ?? 0) - 1, 0));
          else if (event.key === 'Enter' && (isOpen || typed)) add(suggestions[active ?? 0]?.entry());
          else if (event.key === 'Escape' && isOpen) setActive(undefined);
          else return;
          event.preventDefault();
        }}
      />
      {isOpen && suggestions.length > 0 && (
        <div id={id} role="listbox" aria-label={label} className="suggestions">
          {[...suggestions.entries()].map(([rank, { label: name, hint, entry }]) => (
            <div
              key={rank}
              id={`${id}-${rank}`}
              role="option"
              tabIndex={-1}
              className="list-item"
              aria-selected={rank === active}
              data-selected={rank === active}
              onMouseDown={(event) => {
                event.preventDefault();
                add(entry());
              }}
            >
              <span className="grow truncate">{name}</span>
              <span className="muted small">{hint}</span>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
