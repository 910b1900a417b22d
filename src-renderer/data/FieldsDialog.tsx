import { Plus, Upload, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { own } from '../../src-shared/change/json';
import { sectionOf } from '../../src-shared/data/collections';
import { wordsInUse } from '../../src-shared/data/define-fields';
import { fieldFromZod } from '../../src-shared/data/fields';
import { proposeId, slug } from '../../src-shared/data/names';
import { collectionNames } from '../../src-shared/data/record-fields';
import { fieldsInUse, TEAM_TYPES, type TeamField, TYPE_NAMES, teamFieldOf } from '../../src-shared/data/team-fields';
import { sectionName, type Wording } from '../../src-shared/data/words';
import type { Translate } from '../../src-shared/messages/language';
import { openRecord } from '../project/route';
import { useProjectContext } from '../project/session';
import { Button, IconButton } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { Checkbox, Select } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { useAttempt } from '../ui/use-attempt';
import { useWording } from './edit';
import { proposeFields } from './propose-fields';
import { freeCollectionName, startCollectionFromCsv } from './record-actions';

function builtInKeys(collection: string): string[] {
  const section = sectionOf(collection);
  const field = section && fieldFromZod(section.schema);
  return field?.kind === 'object' ? [...field.fields.keys()] : [];
}

/** The fields that are the team's: those of its schema, and those that only its records have so far. */
function teamFields(wording: Wording, collection: string): TeamField[] {
  const builtIn = builtInKeys(collection);
  return fieldsInUse(wording, collection).filter(({ key }) => !builtIn.includes(key));
}

interface FieldLineProps {
  /** Its key is empty until the designer types one. */
  readonly field: TeamField;
  readonly proposedKey: string;
  /** What its records hold now. */
  valuesInUse(): string[];
  onChange(field: TeamField | undefined): void;
}

function FieldLine({ field, proposedKey, valuesInUse, onChange }: FieldLineProps): ReactNode {
  const wording = useWording();
  const { data, schemas, t } = wording;
  const types = TEAM_TYPES.map((value) => ({ value, label: t(TYPE_NAMES[value]) }));
  const { tables } = useProjectContext();
  const pointingAt = (collection: string): Pick<TeamField, 'collection' | 'isNumeric'> => ({
    collection,
    isNumeric: (own(tables, collection)?.idKind ?? 'text') !== 'text',
  });
  const [isTypingKey, setTypingKey] = useState(false);
  const collections = collectionNames(data, schemas).map((value) => ({ value, label: sectionName(wording, value) }));
  return (
    <li className="row field-line">
      <input
        className="input"
        aria-label={t('Field name', 'Nom du champ')}
        placeholder={t('Field name', 'Nom du champ')}
        value={field.label}
        onChange={({ target }) => onChange({ ...field, label: target.value })}
      />
      <input
        className="input mono"
        aria-label={t('Key in the file', 'Clé dans le fichier')}
        spellCheck={false}
        placeholder={proposedKey}
        value={isTypingKey ? field.key : field.key || proposedKey}
        onChange={({ target }) => {
          setTypingKey(true);
          onChange({ ...field, key: target.value });
        }}
        onBlur={() => setTypingKey(false)}
      />
      <Select
        label={t('Type', 'Type')}
        value={field.type}
        options={types}
        onChange={(type) =>
          onChange({
            ...field,
            type,
            choices: type === 'choice' && field.choices.length === 0 ? valuesInUse() : field.choices,
            ...pointingAt(type === 'reference' ? (collections[0]?.value ?? '') : ''),
          })
        }
      />
      <span className="grow row">
        {field.type === 'reference' && (
          <Select
            label={t('Collection', 'Collection')}
            value={field.collection}
            options={collections}
            onChange={(collection) => onChange({ ...field, ...pointingAt(collection) })}
          />
        )}
        {field.type === 'choice' && (
          <input
            className="input grow"
            aria-label={t('Choices', 'Choix possibles')}
            placeholder={t('Choices, with commas between', 'Les choix, séparés par des virgules')}
            value={field.choices.join(',')}
            onChange={({ target }) => onChange({ ...field, choices: target.value.split(',') })}
          />
        )}
      </span>
      <Checkbox checked={field.isList} onChange={(isList) => onChange({ ...field, isList })}>
        {t('A list', 'Une liste')}
      </Checkbox>
      <IconButton icon={X} label={t('Remove this field', 'Retirer ce champ')} onClick={() => onChange(undefined)} />
    </li>
  );
}

/** A key that only spelled the field's name follows that name. One chosen apart, as `hp` for "Health", stays. */
function keptKey({ key, from, label }: TeamField, was: readonly TeamField[]): string {
  const old = was.find((field) => field.key === from);
  const follows = old && slug(old.label) === slug(from) && ![slug(old.label), ''].includes(slug(label));
  return key.trim() || (follows ? '' : from);
}

/** Gives each field that has no key one made from its name. */
function finished(fields: readonly TeamField[], was: readonly TeamField[], reserved: readonly string[]): TeamField[] {
  const taken = new Set([...reserved, ...fields.map((field) => keptKey(field, was))]);
  return fields.map((field) => {
    const key = keptKey(field, was) || proposeId(field.label, (candidate) => taken.has(candidate), 'field');
    taken.add(key);
    return {
      ...field,
      key,
      label: field.label.trim(),
      choices: [...new Set(field.choices.map((choice) => choice.trim()).filter(Boolean))],
    };
  });
}

function keyFault(fields: readonly TeamField[], reserved: readonly string[], t: Translate): string | undefined {
  const taken = fields.find(
    ({ key, from }, rank) =>
      (key !== from && reserved.includes(key)) || fields.findIndex((other) => other.key === key) < rank,
  );
  if (taken) return t(`The key “${taken.key}” is already taken.`, `La clé « ${taken.key} » est déjà prise.`);
  const dotted = fields.find(({ key, from }) => key !== from && key.includes('.'));
  return (
    dotted && t(`“${dotted.key}”: a key may hold no dot.`, `« ${dotted.key} » : une clé ne peut pas contenir de point.`)
  );
}

function FieldsDialog({ collection, onClose }: { collection: string | undefined; onClose(): void }): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const [was] = useState(() => teamFields(wording, collection ?? ''));
  const [fields, setFields] = useState(was.map((field) => ({ ...field, key: '' })));
  const [title, setTitle] = useState(collection === undefined ? '' : sectionName(wording, collection));
  const { busy, attempt, status } = useAttempt(t('Saving…', 'Enregistrement…'));
  const name = collection ?? freeCollectionName(title);
  const reserved = ['id', own(useProjectContext().tables, name)?.idField ?? 'id', ...builtInKeys(name)];
  const ready = finished(fields, was, reserved);
  const fault = keyFault(ready, reserved, t);
  const isComplete =
    title.trim() !== '' &&
    ready.every(({ label, type, choices }) => label !== '' && (type !== 'choice' || choices.length > 0));
  const run = (): void =>
    attempt(async () => {
      const definition = { collection: name, title: title.trim(), fields: ready, was, language: t.language };
      if (!(await proposeFields(definition))) return;
      onClose();
      if (collection === undefined) openRecord(name);
    });
  const startFromCsv = async (): Promise<void> => {
    if (await startCollectionFromCsv(title.trim())) onClose();
  };
  return (
    <Dialog
      wide
      title={
        collection === undefined
          ? t('New collection', 'Nouvelle collection')
          : t(`Your own fields in ${title}`, `Vos propres champs dans ${title}`)
      }
      onClose={onClose}
      submit={{ label: t('Save', 'Enregistrer'), disabled: busy || !isComplete || fault !== undefined, run }}
    >
      {collection === undefined && (
        <label className="stack">
          <span className="muted">{t('Name of the collection', 'Nom de la collection')}</span>
          <input className="input" value={title} onChange={({ target }) => setTitle(target.value)} />
        </label>
      )}
      {fields.length > 0 && (
        <div className="row field-line muted small" aria-hidden>
          <span>{t('Field name', 'Nom du champ')}</span>
          <span>{t('Key in the file', 'Clé dans le fichier')}</span>
          <span>{t('Type', 'Type')}</span>
        </div>
      )}
      <ul className="plain-list stack">
        {[...fields.entries()].map(([rank, field]) => (
          <FieldLine
            key={rank}
            field={field}
            valuesInUse={() => wordsInUse(wording.data, name, field.from)}
            proposedKey={ready[rank]?.key ?? ''}
            onChange={(changed) => setFields(changed ? fields.with(rank, changed) : fields.toSpliced(rank, 1))}
          />
        ))}
      </ul>
      {fault && <Notice tone="danger">{fault}</Notice>}
      <div className="row">
        <Button icon={Plus} onClick={() => setFields([...fields, teamFieldOf('', '', { kind: 'string' })])}>
          {t('Add a field', 'Ajouter un champ')}
        </Button>
        {collection === undefined && (
          <Button icon={Upload} onClick={startFromCsv}>
            {t('Start from a CSV file…', 'Partir d’un fichier CSV…')}
          </Button>
        )}
      </div>
      <p className="muted small">
        {t(
          `This goes to the draft, and is published as ${name}.schema.json. Removing a field here never erases its values.`,
          `Ces champs vont au brouillon et seront publiés dans ${name}.schema.json. Retirer un champ ici n’efface jamais ses valeurs.`,
        )}
      </p>
      {status}
    </Dialog>
  );
}

/** Defines the fields of a collection, or with none, a new collection. */
export function askForFields(collection?: string): void {
  showDialog((close) => <FieldsDialog collection={collection} onClose={close} />);
}
