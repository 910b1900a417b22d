import { Plus, X } from 'lucide-react';
import { type ComponentType, createContext, type ReactNode, useContext } from 'react';
import { asList, asObject, entriesOf, type Json, keysOf, own } from '../../../src-shared/change/json';
import { dotted, getAt, type Path } from '../../../src-shared/change/path';
import { ANY, type Field, labelFromKey, referenceTo } from '../../../src-shared/data/fields';
import { formatOf, isAvailable } from '../../../src-shared/data/format';
import { blankValue, inferField, withInferredFields } from '../../../src-shared/data/infer';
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
function isWide({ kind, role, ...field }: Field): boolean {
  if (role !== undefined) return !['text', 'template', 'color', 'image', 'entry-id', 'expression'].includes(role);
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
    <div className={isWide(field) ? 'field wide' : 'field'}>
      <div className="field-label" title={dotted(path)}>
        <span>{label}</span>
        {isWide(field) && help}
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
        {!isWide(field) && help}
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
        .filter(([key, inner]) => (canEdit && isOfUse(inner)) || own(object, key) !== undefined)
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
  const add = (): void => {
    setDraftList(path, [...items, blank?.() ?? blankValue(item)]);
    focusPathSoon([...path, items.length]);
  };
  return (
    <div>
      <ItemList
        path={path}
        items={items}
        label={label}
        sortable={items.length > 1}
        boxed={item.kind === 'object'}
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
        (item.kind === 'reference' ? (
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

/** The keys that the same map has in the collection's other records, such as damage types. */
function usualKeys([collection = '', , ...inside]: Path): string[] {
  const records = entriesOf(asObject(getAt(draftDocument.value, [collection])));
  return [...new Set(records.flatMap(([, record]) => keysOf(asObject(getAt(record, inside)))))];
}

export function MapEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const canEdit = useCanEdit();
  const map = asObject(value);
  const keys = new Set([...useKeptWhileTyping(keysOf(map)), ...keysOf(map)]);
  if (field.kind !== 'map') return null;
  const { item, keyCollection } = field;
  const first = (key: string): Json => own(map, key) ?? (item.kind === 'number' ? 1 : blankValue(item));
  const add = (key: string): void => setDraftValue([...path, key], first(key));
  return (
    <div>
      {[...keys].map((key) => (
        <div key={key} className="row map-entry">
          <span className="truncate">{keyCollection ? <RecordLink collection={keyCollection} id={key} /> : key}</span>
          <Nested
            path={[...path, key]}
            field={{ ...item, required: true }}
            value={own(map, key)}
            label={`${label}: ${key}`}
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
              usualKeys(path)
                .filter((key) => own(map, key) === undefined)
                .map((key) => ({ value: key, label: key }))
            }
            onPick={add}
            create={[{ label: (key) => t(`Add “${key}”`, `Ajouter « ${key} »`), run: add }]}
          />
        ))}
    </div>
  );
}
