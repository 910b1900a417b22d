import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { asObject, isObject, type JsonObject, own, withKey } from '../../src-shared/change/json';
import { writeTeamSchema } from '../../src-shared/data/api';
import { sectionOf } from '../../src-shared/data/collections';
import { fieldFromZod, labelFromKey } from '../../src-shared/data/fields';
import { fieldsOfCollection } from '../../src-shared/data/infer';
import { proposeId } from '../../src-shared/data/names';
import { collectionNames } from '../../src-shared/data/project-context';
import {
  hasSameShape,
  type TeamField,
  type TeamType,
  teamFieldOf,
  withTeamFields,
} from '../../src-shared/data/team-fields';
import { sectionName, type Wording } from '../../src-shared/data/words';
import { openRecord } from '../project/route';
import { refreshProjectContext } from '../project/session';
import { call } from '../project/transport';
import { Button, IconButton } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { Checkbox, Select } from '../ui/inputs';
import { useAttempt } from '../ui/use-attempt';
import { convertValues } from './convert-values';
import { useWording } from './edit';

function builtInKeys(collection: string): string[] {
  const section = sectionOf(collection);
  const field = section && fieldFromZod(section.schema);
  return field?.kind === 'object' ? [...field.fields.keys()] : [];
}

/** The fields that are the team's: those of its schema, and those that only its records have so far. */
function teamFields({ data, schemas, t }: Wording, collection: string): TeamField[] {
  const builtIn = builtInKeys(collection);
  return [...fieldsOfCollection(data, schemas, collection)]
    .filter(([key]) => !builtIn.includes(key))
    .map(([key, field]) => teamFieldOf(key, t(field.label ?? labelFromKey(key)), field));
}

function FieldLine({ field, onChange }: { field: TeamField; onChange(field: TeamField | undefined): void }): ReactNode {
  const wording = useWording();
  const { data, schemas, t } = wording;
  const types: { value: TeamType; label: string }[] = [
    { value: 'text', label: t('Text', 'Texte') },
    { value: 'translated', label: t('Translated text', 'Texte traduit') },
    { value: 'number', label: t('Number', 'Nombre') },
    { value: 'boolean', label: t('Yes or no', 'Oui ou non') },
    { value: 'choice', label: t('Choice', 'Choix') },
    { value: 'reference', label: t('Reference', 'Référence') },
    { value: 'other', label: t('Anything', 'Libre') },
  ];
  const collections = collectionNames(data, schemas).map((value) => ({ value, label: sectionName(wording, value) }));
  return (
    <li className="row">
      <input
        className="input"
        aria-label={t('Field name', 'Nom du champ')}
        placeholder={t('Field name', 'Nom du champ')}
        value={field.label}
        onChange={({ target }) => onChange({ ...field, label: target.value })}
      />
      <Select
        label={t('Type', 'Type')}
        value={field.type}
        options={types}
        onChange={(type) =>
          onChange({ ...field, type, collection: type === 'reference' ? (collections[0]?.value ?? '') : '' })
        }
      />
      <span className="grow row">
        {field.type === 'reference' && (
          <Select
            label={t('Collection', 'Collection')}
            value={field.collection}
            options={collections}
            onChange={(collection) => onChange({ ...field, collection })}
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

/** Gives each new field a key made from its name. */
function finished(fields: readonly TeamField[], reserved: readonly string[]): TeamField[] {
  const taken = new Set(['id', ...reserved, ...fields.map(({ key }) => key)]);
  return fields.map((field) => {
    const key = field.key || proposeId(field.label, (candidate) => taken.has(candidate), 'field');
    taken.add(key);
    return {
      ...field,
      key,
      label: field.label.trim(),
      choices: [...new Set(field.choices.map((choice) => choice.trim()).filter(Boolean))],
    };
  });
}

function FieldsDialog({ collection, onClose }: { collection: string | undefined; onClose(): void }): ReactNode {
  const wording = useWording();
  const { data, schemas, t } = wording;
  const [start] = useState(() => ({
    fields: teamFields(wording, collection ?? ''),
    schema: own(schemas, collection ?? ''),
  }));
  const [fields, setFields] = useState(start.fields);
  const [title, setTitle] = useState(collection === undefined ? '' : sectionName(wording, collection));
  const { busy, attempt, status } = useAttempt(t('Saving…', 'Enregistrement…'));
  const name =
    collection ??
    proposeId(
      title,
      (id) => sectionOf(id) !== undefined || own(data, id) !== undefined || own(schemas, id) !== undefined,
      'collection',
    );
  const ready = finished(fields, builtInKeys(name));
  const isComplete =
    title.trim() !== '' &&
    ready.every(({ label, type, choices }) => label !== '' && (type !== 'choice' || choices.length > 0));
  const run = (): void =>
    attempt(async () => {
      const before: JsonObject | undefined = isObject(start.schema) ? asObject(start.schema) : undefined;
      const schema = withTeamFields(before, title.trim(), ready, start.fields);
      const retyped = ready.filter((field) =>
        start.fields.some((old) => old.key === field.key && !hasSameShape(old, field)),
      );
      if (
        !(await convertValues(
          name,
          withKey(schemas, name, schema),
          retyped.map(({ key }) => key),
        ))
      )
        return;
      await call(writeTeamSchema, { collection: name, before, schema });
      await refreshProjectContext();
      onClose();
      if (collection === undefined) openRecord(name);
    });
  return (
    <Dialog
      wide
      title={
        collection === undefined
          ? t('New collection', 'Nouvelle collection')
          : t(`Your own fields in ${title}`, `Vos propres champs dans ${title}`)
      }
      onClose={onClose}
      submit={{ label: t('Save', 'Enregistrer'), disabled: busy || !isComplete, run }}
    >
      {collection === undefined && (
        <label className="stack">
          <span className="muted">{t('Name of the collection', 'Nom de la collection')}</span>
          <input className="input" value={title} onChange={({ target }) => setTitle(target.value)} />
        </label>
      )}
      <ul className="plain-list stack">
        {[...fields.entries()].map(([rank, field]) => (
          <FieldLine
            key={rank}
            field={field}
            onChange={(changed) => setFields(changed ? fields.with(rank, changed) : fields.toSpliced(rank, 1))}
          />
        ))}
      </ul>
      <div>
        <Button icon={Plus} onClick={() => setFields([...fields, teamFieldOf('', '', { kind: 'string' })])}>
          {t('Add a field', 'Ajouter un champ')}
        </Button>
      </div>
      <p className="muted small">
        {t(
          `This is stored as ${name}.schema.json. Removing a field here never erases its values.`,
          `Ceci est enregistré dans ${name}.schema.json. Retirer un champ ici n’efface jamais ses valeurs.`,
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
