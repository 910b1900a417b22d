import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  currentCompletions,
  selectedCompletionIndex,
  setSelectedCompletion,
  snippetCompletion,
} from '@codemirror/autocomplete';
import { type Extension, Prec } from '@codemirror/state';
import { type EditorView, keymap } from '@codemirror/view';
import { keysOf } from '../../../src-shared/change/json';
import { ADDRESS_FORMS } from '../../../src-shared/data/address';
import { BASE_SCHEMA, isAvailable } from '../../../src-shared/data/format';
import { readGame } from '../../../src-shared/data/game';
import { textIn } from '../../../src-shared/data/names';
import { quote } from '../../../src-shared/script/expression';
import { type NameBook, OWNED } from '../../../src-shared/script/names';
import { printSpeaker } from '../../../src-shared/script/text';
import { arityOf, EFFECTS, FUNCTIONS, kindOf, type Subject } from '../../../src-shared/script/vocabulary';
import type { EditorHost } from './host';

const KEYWORDS = ['set $', 'declare $', 'label ', 'goto ', 'stop>>', 'music "', 'ambience "'];
const LATEST_KEYWORDS = ['if ', 'elseif ', 'else>>', 'endif>>', 'once>>', 'endonce>>', 'jump "', 'move "'];
const NAMED_BY = new Map([
  ['jump', 'story_scenes'],
  ['move', 'rooms'],
  ['music', 'audio_clips'],
  ['ambience', 'audio_clips'],
]);

function wordsOf(names: NameBook, kind: string): string[] {
  return names
    .collectionsOf(kind)
    .flatMap((collection) =>
      keysOf(names.records(collection)).flatMap((id) => names.wordFor(kind, { collection, id }) ?? []),
    );
}

function isOffered({ format }: NameBook, { subject }: { subject: Subject }): boolean {
  return subject === OWNED || isAvailable(ADDRESS_FORMS[subject], format);
}

function commandOptions(names: NameBook): Completion[] {
  const effects = [...EFFECTS].filter(([, effect]) => isOffered(names, effect));
  return [
    ...KEYWORDS,
    ...(names.format.version === BASE_SCHEMA ? ['if '] : LATEST_KEYWORDS),
    ...effects.map(([name, { subject }]) => (kindOf(subject) ? `${name} "` : `${name} `)),
  ].map((apply) => ({ label: apply.replace(/\W+$/, ''), apply }));
}

function functionOptions(names: NameBook): Completion[] {
  return [...FUNCTIONS]
    .filter(([, one]) => isOffered(names, one))
    .map(([label, { subject }]) =>
      snippetCompletion(`${label}(${['"#{}"', '"#{}"'].slice(0, arityOf(subject)).join(', ')})`, { label }),
    );
}

function entryOptions(names: NameBook, quest: string): Completion[] {
  const stages = readGame(names.data).quests.get(names.find('quests', quest)[0]?.id ?? '')?.stages ?? [];
  return stages.flatMap(({ id, text }) =>
    id === undefined ? [] : { label: `${id} ${textIn(text, names.language).slice(0, 60)}`, apply: id },
  );
}

function complete(names: NameBook, { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const before = line.text.slice(0, pos - line.from);
  const offer = (typed: string, options: Completion[], validFor = /^[\p{L}\d_]*$/u): CompletionResult => ({
    from: pos - typed.length,
    options,
    validFor,
  });
  const closing = state.sliceDoc(pos, pos + 1) === '"' ? '' : '"';
  const code = /(?:<<(?!.*>>)|\{(?!.*\})).*$/.exec(before)?.[0];
  if (code === undefined) {
    const typed = /^\s*(?:=>\s*)?([\p{L}@][^:#<{/]{0,30}|)$/u.exec(before)?.[1];
    if (typed === undefined || (typed === '' && !explicit) || pos < line.to) return null;
    const speakers = wordsOf(names, 'characters').map((label) => ({ label, apply: `${printSpeaker(label)}: ` }));
    return offer(typed, speakers, /^[^:]{1,30}$/);
  }
  const [, quest, entry] = /reach(?:ed\(|\s+)"([^"]+)",?\s*"([^"]*)$/.exec(code) ?? [];
  if (quest !== undefined && entry !== undefined)
    return offer(
      entry,
      entryOptions(names, quest).map((one) => ({ ...one, apply: one.apply + closing })),
      /^[^"]*$/,
    );
  const [, word = '', opening, name] = /(\w+)(\("|\s+"?)([^"()>]*)$/.exec(code) ?? [];
  const subject = (opening === '("' ? FUNCTIONS : EFFECTS).get(word)?.subject;
  const kind = subject ? kindOf(subject) : NAMED_BY.get(word);
  if (kind && name !== undefined) {
    const start = opening?.endsWith('"') ? '' : '"';
    const options = wordsOf(names, kind).map((label) => ({
      label,
      apply: start + quote(label).slice(1, -1) + closing,
    }));
    return offer(name, options, /^[^"]*$/);
  }
  const typed = /[\p{L}\d_]*$/u.exec(code)?.[0] ?? '';
  const head = code.slice(0, code.length - typed.length);
  if (head.endsWith('$'))
    return offer(
      typed,
      keysOf(names.records('facts')).flatMap((id) => {
        const [label, name] = [names.variableFor(id), names.nameOf({ collection: 'facts', id })];
        return label ? { label, detail: name === label ? '' : name } : [];
      }),
    );
  if (/^<<\s*$/.test(head)) return offer(typed, commandOptions(names));
  if (/^<<\s*goto\s+$/.test(head)) {
    const labels = [...state.doc.toString().matchAll(/^[ \t]*<<\s*label\s+(.+?)\s*>>/gm)];
    return offer(
      typed,
      labels.map(([, label = '']) => ({ label, apply: `${label}>>` })),
    );
  }
  const expectsValue = /(?:\b(?:if|elseif|and|or|not)\s+|[({]\s*)$/.test(head);
  return expectsValue && (typed !== '' || explicit) ? offer(typed, functionOptions(names)) : null;
}

function acceptFirst(view: EditorView): boolean {
  if (currentCompletions(view.state).length === 0) return false;
  if (selectedCompletionIndex(view.state) === null) view.dispatch({ effects: setSelectedCompletion(0) });
  return acceptCompletion(view);
}

/** Nothing is selected at first, so that Enter after a short line starts the next one. Tab takes the first entry. */
export function completion(host: EditorHost): Extension {
  return [
    autocompletion({
      override: [(context) => complete(host.names(), context)],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
      activateOnCompletion: ({ apply }) => typeof apply !== 'string' || /(?: ["$]|^goto )$/.test(apply),
    }),
    Prec.high(keymap.of([{ key: 'Tab', run: acceptFirst }])),
  ];
}
