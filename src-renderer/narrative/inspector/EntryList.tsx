import { X } from 'lucide-react';
import { Fragment, type KeyboardEvent, type ReactNode, useState } from 'react';
import { became } from '../../../src-shared/change/lineage';
import { nameOf, parseRecordRef } from '../../../src-shared/data/names';
import type { Entry } from '../../../src-shared/narrative/plan';
import {
  collectionsFor,
  type EntryField,
  entryLabel,
  idsIn,
  inventable,
  kindName,
  meaningOf,
  type Rule,
  ruleOf,
  rulesFor,
  withRule,
} from '../../../src-shared/narrative/writing/entries';
import { referenceTo } from '../../../src-shared/narrative/writing/references';
import { Checkbox, NumberInput, Select } from '../../ui/inputs';
import { Popover } from '../../ui/Menu';
import { Picker, type PickerOption } from '../../ui/Picker';
import { useItemKeys } from '../../ui/use-item-keys';
import { Marked } from '../Marked';
import { current, useCanWrite, useOnScreen } from '../on-screen';
import { RecordLink } from '../RecordLink';
import { EntryInput } from './EntryInput';

export function recordOptions(collections: readonly string[]): PickerOption[] {
  const { game, t } = current();
  return collections.flatMap((collection) =>
    idsIn(game, collection).map((id) => ({
      value: `${collection}:${id}`,
      label: nameOf(game.data, collection, id, t.language),
      hint: kindName(collection, t),
    })),
  );
}

function codeOf({ form, op, value }: Rule): string {
  return `${form} ${op} ${value}`;
}

function EntryForm({
  field,
  entry,
  canBeOr,
  onChange,
}: {
  field: EntryField;
  entry: Entry;
  canBeOr: boolean;
  onChange(entry: Entry): void;
}): ReactNode {
  const { game, plan, t } = useOnScreen();
  const meaning = meaningOf(game, field, entry);
  const rule = ruleOf(game, field, entry);
  const usual = rulesFor(game, field, meaning);
  const rules = rule && !usual.some((other) => codeOf(other) === codeOf(rule)) ? [...usual, rule] : usual;
  const setRule = (next: Rule | undefined): void => next && onChange(withRule(game, t.language, entry, next));
  const { text, or } = entry;
  // The name field stays open even if what is typed so far happens to be a record's name.
  const [hasName] = useState(meaning.is === 'to_create');
  return (
    <>
      {(meaning.is === 'to_create' || (hasName && !entry.ref)) && (
        <input
          className="input"
          aria-label={t('Name', 'Nom')}
          value={text}
          onChange={({ target }) => onChange({ ...entry, text: target.value })}
        />
      )}
      {meaning.is === 'to_create' && inventable(game, field).length > 1 && (
        <Select
          label={t('Kind of thing', 'Type d’élément')}
          value={meaning.collection}
          options={inventable(game, field).map((value) => ({ value, label: kindName(value, t) }))}
          onChange={(create) => onChange({ text, or, create })}
        />
      )}
      {rule && rules.length > 1 && (
        <Select
          label={t('What it says', 'Ce que ça dit')}
          value={codeOf(rule)}
          options={rules.map((one) => ({
            value: codeOf(one),
            label: entryLabel(game, plan, field, { ...entry, rule: one }, t),
          }))}
          onChange={(code) => setRule(rules.find((one) => codeOf(one) === code))}
        />
      )}
      {rule && typeof rule.value === 'number' && !rule.form.startsWith('quests') && (
        <div className="row">
          {t('How many', 'Combien')}
          <NumberInput
            label={t('How many', 'Combien')}
            value={rule.value}
            onChange={(value) => Number.isSafeInteger(value) && setRule({ ...rule, value: value ?? 0 })}
          />
        </div>
      )}
      {canBeOr && (
        <Checkbox checked={or ?? false} onChange={(checked) => onChange({ ...entry, or: checked || undefined })}>
          {t('OR: this or the one before is enough', 'OU : ceci ou ce qui précède suffit')}
        </Checkbox>
      )}
      <Picker
        label={t('Tie to a record', 'Rattacher à une fiche')}
        shown={t('Tie to a record…', 'Rattacher à une fiche…')}
        options={() => recordOptions(collectionsFor(game, field))}
        onPick={(picked) => {
          const record = parseRecordRef(picked);
          if (record) onChange({ text, or, ref: referenceTo(game, t.language, record.collection, record.id) });
        }}
      />
    </>
  );
}

interface Props {
  readonly field: EntryField;
  readonly label: string;
  readonly placeholder: string;
  readonly entries: readonly Entry[];
  /** It holds one entry at most. */
  readonly single?: boolean;
  isAlternative?(index: number): boolean;
  /** Takes an updater, since a field may commit its text while it unmounts, when its own copy of the entries is stale. */
  onChange(update: (entries: readonly Entry[]) => Entry[], group?: string): void;
}

export function EntryList({ field, label, placeholder, entries, single, isAlternative, onChange }: Props): ReactNode {
  const { game, plan, t } = useOnScreen();
  const canWrite = useCanWrite();
  const keys = useItemKeys(entries);
  if (!canWrite && entries.length === 0) return null;
  return (
    <div className="field">
      <span className="field-label">{label}</span>
      <div className={canWrite ? 'entries input' : 'entries'}>
        {[...entries.entries()].map(([i, entry]) => {
          const meaning = meaningOf(game, field, entry);
          const words = entryLabel(game, plan, field, entry, t);
          const remove = (): void => onChange((latest) => latest.toSpliced(i, 1));
          const removeOnDelete = (event: KeyboardEvent<HTMLElement>): void => {
            if (event.key !== 'Delete' && event.key !== 'Backspace') return;
            event.preventDefault();
            event.currentTarget.closest('.entries')?.querySelector('input')?.focus();
            remove();
          };
          const content = (
            <>
              <Marked text={words} />
              {meaning.is === 'to_create' && <small> {t('to create', 'à créer')}</small>}
              {meaning.is === 'vanished' && <small> {t('vanished', 'disparu')}</small>}
            </>
          );
          return (
            <Fragment key={keys[i]}>
              {isAlternative?.(i) && <b className="entry-or">{t('OR', 'OU')}</b>}
              <span className="entry" data-is={meaning.is}>
                {canWrite ? (
                  <Popover
                    label={words}
                    trigger={
                      <button type="button" onKeyDown={removeOnDelete}>
                        {content}
                      </button>
                    }
                  >
                    <EntryForm
                      field={field}
                      entry={entry}
                      canBeOr={field === 'when' && i > 0}
                      onChange={(next) => onChange((latest) => latest.with(i, became(latest[i], next)), `entry ${i}`)}
                    />
                  </Popover>
                ) : (
                  <span>{content}</span>
                )}
                {meaning.is === 'in_game' && <RecordLink at={[meaning.collection, meaning.id]} />}
                {canWrite && (
                  <button
                    type="button"
                    aria-label={t(`Remove “${words}”`, `Retirer « ${words} »`)}
                    onClick={remove}
                    onKeyDown={removeOnDelete}
                  >
                    <X aria-hidden />
                  </button>
                )}
              </span>
            </Fragment>
          );
        })}
        {canWrite && (
          <EntryInput
            field={field}
            label={label}
            placeholder={entries.length === 0 ? placeholder : ''}
            onAdd={(entry) => onChange((latest) => (single ? [entry] : [...latest, entry]))}
          />
        )}
      </div>
    </div>
  );
}
