import { type ComponentType, type ReactNode, useRef } from 'react';
import { asList, type Json } from '../../../src-shared/change/json';
import { startsWith } from '../../../src-shared/change/path';
import { type Field, idNamedBy } from '../../../src-shared/data/fields';
import { readGame } from '../../../src-shared/data/game';
import { classOf, keptText } from '../../../src-shared/data/godot-values';
import { fits, inferField, isText } from '../../../src-shared/data/infer';
import { isJournal } from '../../../src-shared/data/journal';
import { startField } from '../../../src-shared/data/values/types';
import { fieldWords } from '../../../src-shared/data/words';
import { imageType } from '../../../src-shared/images/images';
import { draftDocument } from '../../project/documents';
import { type EditorProps, editorFor } from '../../project/features';
import { useCanEdit, useWording } from '../edit';
import { useFindings } from '../findings';
import { Anchor, FormFindings, useKeptWhileTyping, useLanding } from './Anchor';
import { AnyEditor, ListEditor, MapEditor, ObjectEditor, SwitchEditor } from './containers';
import { EntryIdEditor } from './EntryIdEditor';
import { ExpressionEditor } from './ExpressionEditor';
import { InventoryEditor } from './InventoryEditor';
import { JournalEditor } from './JournalEditor';
import { LinesEditor } from './LinesEditor';
import {
  BooleanEditor,
  ChoiceEditor,
  ColorEditor,
  JsonEditor,
  NumberEditor,
  ReferenceEditor,
  StringEditor,
  TextEditor,
} from './leaves';
import { ReadableScript } from './ReadableScript';
import { RecordLink } from './ReferencePicker';
import { RuleEditor } from './RuleEditor';
import { StepsEditor } from './StepsEditor';

type Editor = ComponentType<EditorProps>;

const BY_ROLE = new Map<string | undefined, Editor>([
  ['text', TextEditor],
  ['prose', TextEditor],
  ['color', ColorEditor],
  ['conditions', RuleEditor],
  ['effects', RuleEditor],
  ['expression', ExpressionEditor],
  ['dialogues', LinesEditor],
  ['steps', StepsEditor],
  ['entry-id', EntryIdEditor],
  ['inventory', InventoryEditor],
  ['switch', SwitchEditor],
]);

const BY_KIND: Readonly<Record<Field['kind'], Editor>> = {
  string: StringEditor,
  number: NumberEditor,
  boolean: BooleanEditor,
  choice: ChoiceEditor,
  reference: ReferenceEditor,
  list: ListEditor,
  map: MapEditor,
  object: ObjectEditor,
  variant: ObjectEditor,
  any: JsonEditor,
};

/** These show each finding at the part that causes it; any other editor has them all under it. */
const CONTAINERS = new Set<Editor>([
  ListEditor,
  MapEditor,
  ObjectEditor,
  SwitchEditor,
  JournalEditor,
  LinesEditor,
  RuleEditor,
  StepsEditor,
]);

function Words({ field, value }: EditorProps): ReactNode {
  const wording = useWording();
  const id = idNamedBy(field, value);
  if (field.kind === 'reference' && id !== undefined)
    return (
      <p className="words">
        <RecordLink collection={field.collection} id={id} />
      </p>
    );
  const parts: readonly (Json | undefined)[] = field.kind === 'list' ? asList(value) : [value];
  return [...parts.entries()].map(([rank, part]) => (
    <p key={rank} className="words">
      {fieldWords(wording, field.kind === 'list' ? field.item : field, part)}
    </p>
  ));
}

function readerOf(editor: Editor): Editor {
  if (editor === StepsEditor) return ReadableScript;
  return CONTAINERS.has(editor) && editor !== RuleEditor ? editor : Words;
}

/** An inferred field and its editor hold still under the caret, for as long as they can show the value. */
function Control({ Editor, ...props }: EditorProps & { Editor: Editor }): ReactNode {
  const now = { Editor, field: props.field };
  const kept = useKeptWhileTyping(now);
  const shown = kept.Editor === JsonEditor || fits(kept.field, props.value) ? kept : now;
  return <shown.Editor {...props} field={shown.field} />;
}

/** Where a script declares no type, or another than the value's, the value says what it is. */
function godotField(field: Field, value: Json | undefined): Field | undefined {
  if (keptText(value) !== undefined) return { kind: 'any', role: 'kept' };
  const name = classOf(value);
  if (name === undefined || field.role === 'resource') return field.role === 'resource' ? field : undefined;
  const declared = field.embedded?.(name);
  return declared?.role === 'vector' || declared?.role === 'rgba'
    ? declared
    : { ...field, kind: 'any', role: 'resource' };
}

function FieldEditor(props: EditorProps): ReactNode {
  const canEdit = useCanEdit();
  const { path, value } = props;
  const [collection, id = '', ...inside] = path;
  const isStart = collection === 'facts' && inside.join() === 'default';
  const start = draftDocument.use((draft) => (isStart ? startField(readGame(draft.value))(String(id)) : undefined));
  const isUndescribed = props.field.kind === 'any' && !isText(props.field) && props.field.role !== 'expression';
  const field =
    godotField(props.field, value) ??
    (start && fits(start, value)
      ? start
      : isUndescribed && value !== undefined
        ? { ...props.field, ...inferField([value]) }
        : props.field);
  const usual = isJournal(path) ? JournalEditor : (BY_ROLE.get(field.role) ?? BY_KIND[field.kind]);
  const own = fits(field, value) ? usual : JsonEditor;
  const role = own === StringEditor && typeof value === 'string' && imageType(value) ? 'image' : field.role;
  const Editor =
    ((own !== JsonEditor || role === 'resource' || role === 'kept') && editorFor(role)) ||
    (canEdit ? own : readerOf(own));
  const editor = <Control {...props} field={field} Editor={Editor} />;
  // An item of a list is already anchored by the list.
  if (typeof path.at(-1) === 'number') return editor;
  return (
    <Anchor path={path} deep={!CONTAINERS.has(Editor)}>
      {editor}
    </Anchor>
  );
}

/** The form of a record, or of a section of settings. */
export function Form(props: EditorProps): ReactNode {
  const form = useRef<HTMLDivElement>(null);
  const findings = useFindings().filter(({ path }) => startsWith(path, props.path));
  useLanding(form, props.path);
  return (
    <div ref={form} className="form">
      <AnyEditor value={FieldEditor}>
        <FormFindings value={findings}>
          <FieldEditor {...props} />
        </FormFindings>
      </AnyEditor>
    </div>
  );
}
