import { type KeyboardEvent, type ReactNode, useState } from 'react';
import {
  asObject,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  stringifyJson,
} from '../../../src-shared/change/json';
import { parseJson } from '../../../src-shared/change/parse';
import type { Path } from '../../../src-shared/change/path';
import { type Field, idNamedBy, referenceTo } from '../../../src-shared/data/fields';
import { isText } from '../../../src-shared/data/infer';
import { withWords, wordsIn } from '../../../src-shared/data/translations';
import { type Failure, toFailure } from '../../../src-shared/messages/failure';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { useReportRefusedText } from '../../project/refused-text';
import { NumberInput, Select } from '../../ui/inputs';
import { useTypedText } from '../../ui/use-typed-text';
import { blankAt, setDraftValue, useLanguages, withValue } from '../edit';
import { useKeptWhileTyping } from './Anchor';
import { ReferencePicker } from './ReferencePicker';

/** An item of a list is never removed by being emptied. */
function type(path: Path, value: Json | undefined, blank: Json): void {
  setDraftValue(path, value === undefined && typeof path.at(-1) === 'number' ? blank : value, { typing: true });
}

export function StringEditor({ path, value, label }: EditorProps): ReactNode {
  return (
    <textarea
      rows={1}
      className="input fill"
      dir="auto"
      aria-label={label}
      value={String(value ?? '')}
      onChange={({ target }) => type(path, target.value || blankAt(path, ''), '')}
    />
  );
}

export function ColorEditor(props: EditorProps): ReactNode {
  const { path, value, label } = props;
  const color = typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value) ? value : '#808080';
  return (
    <div className="row">
      <input
        type="color"
        className="input color-input"
        aria-label={label}
        value={color}
        onChange={({ target }) => type(path, target.value, '')}
      />
      <StringEditor {...props} />
    </div>
  );
}

/** A text, with its languages side by side. */
export function TextEditor({
  path,
  value,
  label,
  onKeyDown,
}: EditorProps & { onKeyDown?: (event: KeyboardEvent) => void }): ReactNode {
  const known = useLanguages();
  const kept = useKeptWhileTyping(value);
  const languages = [...new Set([...known, ...keysOf(asObject(kept)), ...keysOf(asObject(value))])];
  const shown = languages.length > 1 || isObject(value ?? kept) ? languages : [];
  const write = (language: string, words: string): void => {
    const text = withWords(value ?? (isObject(kept) ? {} : undefined), language, words, known);
    type(
      path,
      text === '' || (isObject(text) && entriesOf(text).every(([, other]) => other === ''))
        ? blankAt(path, text)
        : text,
      '',
    );
  };
  return (
    <div className="texts">
      {(shown.length > 0 ? shown : [known[0] ?? 'en']).map((language) => (
        <label key={language} className="text">
          <textarea
            rows={1}
            className="input"
            dir="auto"
            lang={shown.length > 0 ? language : undefined}
            aria-label={shown.length > 0 ? `${label} (${language})` : label}
            value={wordsIn(value, language, known)}
            onChange={({ target }) => write(language, target.value)}
            onKeyDown={onKeyDown}
          />
          {shown.length > 0 && <span aria-hidden>{language}</span>}
        </label>
      ))}
    </div>
  );
}

export function NumberEditor({ path, field, value, label }: EditorProps): ReactNode {
  const step = field.kind === 'number' && field.max === 1 && !field.integer ? 0.05 : 1;
  return (
    <NumberInput
      label={label}
      step={step}
      placeholder={field.kind === 'number' ? field.defaultValue?.toString() : undefined}
      value={typeof value === 'number' || typeof value === 'bigint' ? value : undefined}
      onBigInteger={(number) => type(path, number, 0)}
      onChange={(number) => type(path, number, 0)}
    />
  );
}

export function BooleanEditor({ path, field, value, label }: EditorProps): ReactNode {
  const off = field.required || typeof path.at(-1) === 'number' ? false : blankAt(path, false);
  return (
    <input
      type="checkbox"
      className="check"
      aria-label={label}
      checked={value === true}
      onChange={({ target }) => setDraftValue(path, target.checked || off)}
    />
  );
}

export function ChoiceEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const options = field.kind === 'choice' ? field.options : [];
  const fallback = field.kind === 'choice' ? field.fallback : undefined;
  const absent = fallback ? `${t(fallback.label)} ${t('(by default)', '(par défaut)')}` : t('None', 'Aucun');
  const unset =
    (field.required || typeof path.at(-1) === 'number') && value !== undefined ? [] : [{ value: '', label: absent }];
  return (
    <Select
      label={label}
      value={String(value ?? '')}
      options={[...unset, ...options.map((option) => ({ value: String(option.value), label: t(option.label) }))]}
      onChange={(picked) => setDraftValue(path, options.find((option) => String(option.value) === picked)?.value)}
    />
  );
}

/** Sets a field, and clears the one that may not stand with it. */
export function withField(data: JsonObject, path: Path, field: Field, value: Json | undefined): JsonObject {
  const set = withValue(data, path, value);
  return value !== undefined && field.excludes
    ? withValue(set, [...path.slice(0, -1), field.excludes], undefined)
    : set;
}

export function ReferenceEditor({ path, field, value, label }: EditorProps): ReactNode {
  return (
    field.kind === 'reference' && (
      <ReferencePicker
        collection={field.collection}
        id={idNamedBy(field, value)}
        label={label}
        clearable={!field.required}
        write={(data, id) => withField(data, path, field, referenceTo(field, id))}
      />
    )
  );
}

function readLoosely(text: string, field: Field, label: string): Json | undefined {
  if (text.trim() === '') return undefined;
  // Over a value of the wrong type, `12` is the text that the field wants.
  if ((isText(field) || field.kind === 'string') && !/^\s*[[{"]/.test(text)) return text;
  return /^\s*[[{"]|^\s*(-?\d[\d.e+-]*|true|false|null)\s*$/.test(text) ? parseJson(text, label) : text;
}

/** For a value that fits no control: nothing is hidden. While what is typed is not valid, the value is what it was. */
export function JsonEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const typed = useTypedText(value);
  const [lastFailure, setFailure] = useState<Failure>();
  const failure = typed.text === undefined ? undefined : lastFailure;
  useReportRefusedText(failure !== undefined);
  const write = (text: string): void => {
    const start = typed.type(text);
    try {
      type(path, readLoosely(text, field, label), '');
      setFailure(undefined);
    } catch (error) {
      setDraftValue(path, start, { typing: true });
      setFailure(toFailure(error));
    }
  };
  return (
    <>
      <textarea
        rows={1}
        className="input fill mono"
        aria-label={label}
        aria-invalid={failure !== undefined}
        spellCheck={false}
        placeholder={t('A text, a number, true, false, […] or {…}', 'Un texte, un nombre, true, false, […] ou {…}')}
        value={typed.text ?? (value === undefined ? '' : stringifyJson(value, '  '))}
        onChange={({ target }) => write(target.value)}
        onBlur={({ target }) => !failure && document.activeElement !== target && typed.forget()}
      />
      {failure && (
        <p className="anchor-finding small" data-tone="danger">
          {t(failure.words)}
        </p>
      )}
    </>
  );
}
