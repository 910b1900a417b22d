import { Plus, X } from 'lucide-react';
import { type ComponentType, createContext, type ReactNode, useContext } from 'react';
import { asList, asObject, entriesOf, isObject, type Json, keysOf, own } from '../../../src-shared/change/json';
import { dotted, getAt, type Path } from '../../../src-shared/change/path';
import { ANY, type Field, labelFromKey, referenceTo } from '../../../src-shared/data/fields';
import { formatOf, isAvailable } from '../../../src-shared/data/format';
import { CLASS_KEY } from '../../../src-shared/data/godot-values';
import { blankValue, inferField, withInferredFields } from '../../../src-shared/data/infer';
import { phrase } from '../../../src-shared/messages/language';
import { draftDocument } from '../../project/documents';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { Button, IconButton } from '../../ui/Button';
import { Picker } from '../../ui/Picker';
import { setDraftList, setDraftValue, useCanEdit, withValue } from '../edit';
import { focusPathSoon, useKeptWhileTyping } from './Anchor';
import { ItemList } from './ItemList';
import { RecordLink, ReferencePicker } from './ReferencePicker';

/** The editor of any field. Containers are given it, since it is made of them. */
export const AnyEditor = createContext<ComponentType<EditorProps>>(() => null);

export function Nested(props: EditorProps): ReactNode {
  const Editor = useContext(AnyEditor);
  return <Editor {...props} />;
}

/** Parts that are too wide to stand beside their label. */
function isWide({ kind, role, ...field }: Field, value: Json | undefined): boolean {
  if (role === 'resource' || role === 'variant') return isObject(value);
  if (role !== undefined && role !== 'switch')
    return !['text', 'template', 'color', 'image', 'entry-id', 'expression', 'vector', 'rgba', 'flags'].includes(role);
  if ('item' in field && field.item.embedded) return kind === 'map' || asList(value).some(isObject);
  if (kind === 'map' && field.initial !== undefined) return true;
  return kind === 'list' && 'item' in field && ['object', 'variant'].includes(field.item.kind);
}

function FieldRow({ path, field, value, label, isExtra }: EditorProps & { isExtra: boolean }): ReactNode {
  const t = useT();
  const canEdit = useCanEdit();
  const help = field.help && canEdit && <p className="muted small">{t(field.help)}</p>;
  // Sounds have much to show even where nothing is set, so a list's items keep theirs folded.
  if (field.role === 'sounds' && path.some((step) => typeof step === 'number')) {
    const count = keysOf(asObject(value)).length;
    return (
      <details className="field-fold">
        <summary className="muted">{count > 0 ? `${label} (${count})` : label}</summary>
        <Nested path={path} field={field} value={value} label={label} />
      </details>
    );
  }
  return (
    <div className={isWide(field, value) ? 'field wide' : 'field'}>
      <div className="field-label" title={dotted(path)}>
        <span>{label}</span>
        {isWide(field, value) && help}
        {isExtra && canEdit && value !== undefined && (
          <IconButton
            className="on-hover"
            icon={X}
            label={t(`Remove ${label}`, `Retirer ${label}`)}
            onClick={() => setDraftValue(path, undefined)}
          />
        )}
      </div>
      <div className="field-control">
        <Nested path={path} field={field} value={value} label={label} />
        {!isWide(field, value) && help}
      </div>
    </div>
  );
}

export function ObjectEditor({ path, field, value }: EditorProps): ReactNode {
  const t = useT();
  const canEdit = useCanEdit();
  const object = asObject(value);
  const known = field.kind === 'object' ? field.fields : new Map<string, Field>();
  const fields = withInferredFields(known, [object]);
  const kept = useKeptWhileTyping(fields);
  const format = draftDocument.use((draft) => formatOf(draft.value));
  const isOfUse = (inner: Field): boolean =>
    isAvailable(inner, format) && (!inner.onlyWith || own(object, String(inner.onlyWith.key)) === inner.onlyWith.value);
  return (
    <div className="fields">
      {[...new Map([...kept, ...fields])]
        .filter(([key, inner]) => key !== CLASS_KEY && ((canEdit && isOfUse(inner)) || own(object, key) !== undefined))
        .map(([key, inner]) => (
          <FieldRow
            key={key}
            path={[...path, key]}
            field={inner}
            value={own(object, key)}
            label={t(inner.label ?? labelFromKey(key))}
            isExtra={inner.required === undefined}
          />
        ))}
    </div>
  );
}

export function SwitchEditor(props: EditorProps): ReactNode {
  const { path, value, label } = props;
  return (
    <>
      <input
        type="checkbox"
        className="check"
        aria-label={label}
        checked={value !== undefined}
        disabled={!useCanEdit()}
        onChange={({ target }) => setDraftValue(path, target.checked ? {} : undefined)}
      />
      {value !== undefined && <ObjectEditor {...props} />}
    </>
  );
}

function AddButton({ label, ...rest }: { label: string; onClick?: () => void }): ReactNode {
  const t = useT();
  return (
    <Button kind="quiet" icon={Plus} aria-label={t(`Add to ${label}`, `Ajouter à ${label}`)} {...rest}>
      {t('Add', 'Ajouter')}
    </Button>
  );
}

export function ListEditor({
  path,
  field,
  value,
  label,
  badge,
  blank,
  onRearrange,
}: EditorProps & {
  badge?: (index: number) => ReactNode;
  blank?: () => Json;
  onRearrange?: (items: readonly Json[]) => void;
}): ReactNode {
  const canEdit = useCanEdit();
  const items = asList(value);
  const declared = field.kind === 'list' ? field.item : ANY;
  const item = declared.kind === 'any' && !declared.role ? inferField(items) : declared;
  // An item that a script leaves untyped, or a sub-resource, starts like the last.
  const last = declared.embedded && (declared.role === 'variant' || isObject(items.at(-1))) ? items.at(-1) : undefined;
  const add = (): void => {
    setDraftList(path, [...items, blank?.() ?? last ?? blankValue(item)]);
    focusPathSoon([...path, items.length]);
  };
  return (
    <div>
      <ItemList
        path={path}
        items={items}
        label={label}
        sortable={items.length > 1}
        boxed={item.kind === 'object' || (item.role === 'resource' && items.some(isObject))}
        onRearrange={onRearrange}
      >
        {(member, index) => (
          <>
            {badge?.(index)}
            <Nested
              path={[...path, index]}
              field={{ ...item, required: true }}
              value={member}
              label={`${label} ${index + 1}`}
            />
          </>
        )}
      </ItemList>
      {canEdit &&
        (item.kind === 'reference' && last === undefined ? (
          <ReferencePicker
            collection={item.collection}
            label={label}
            trigger={<AddButton label={label} />}
            write={(data, id) => withValue(data, path, [...items, referenceTo(item, id) ?? ''])}
          />
        ) : (
          <AddButton label={label} onClick={add} />
        ))}
    </div>
  );
}

/** The keys that the same map has in the collection's other records, such as damage types, each with a value that it has. */
function usualEntries([collection = '', , ...inside]: Path): Map<string, Json> {
  const records = entriesOf(asObject(getAt(draftDocument.value, [collection])));
  return new Map(records.flatMap(([, record]) => entriesOf(asObject(getAt(record, inside)))));
}

export function MapEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const canEdit = useCanEdit();
  const map = asObject(value);
  const keys = new Set([...useKeptWhileTyping(keysOf(map)), ...keysOf(map)]);
  if (field.kind !== 'map') return null;
  const { item, keyCollection } = field;
  const blank = (key: string): Json =>
    item.role === 'variant' ? (usualEntries(path).get(key) ?? entriesOf(map).at(-1)?.[1] ?? 0) : blankValue(item);
  const first = (key: string): Json => own(map, key) ?? (item.kind === 'number' ? 1 : blank(key));
  const nameOf = (key: string): string =>
    t(field.names?.find(({ value }) => String(value) === key)?.label ?? phrase(key, key));
  const add = (key: string): void => setDraftValue([...path, key], first(key));
  return (
    <div>
      {[...keys].map((key) => (
        <div key={key} className="row map-entry">
          <span className="truncate">
            {keyCollection ? <RecordLink collection={keyCollection} id={key} /> : nameOf(key)}
          </span>
          <Nested
            path={[...path, key]}
            field={{ ...item, required: true }}
            value={own(map, key)}
            label={`${label}: ${nameOf(key)}`}
          />
          {canEdit && (
            <IconButton
              icon={X}
              label={t(`Remove ${key}`, `Retirer ${key}`)}
              onClick={() => setDraftValue([...path, key], undefined)}
            />
          )}
        </div>
      ))}
      {canEdit &&
        (keyCollection ? (
          <ReferencePicker
            collection={keyCollection}
            label={label}
            trigger={<AddButton label={label} />}
            write={(data, id = '') => withValue(data, [...path, id], first(id))}
          />
        ) : (
          <Picker
            label={label}
            trigger={<AddButton label={label} />}
            options={() =>
              (field.names?.map(({ value }) => String(value)) ?? [...usualEntries(path).keys()])
                .filter((key) => own(map, key) === undefined)
                .map((key) => ({ value: key, label: nameOf(key) }))
            }
            onPick={add}
            create={field.names ? [] : [{ label: (key) => t(`Add “${key}”`, `Ajouter « ${key} »`), run: add }]}
          />
        ))}
    </div>
  );
}
