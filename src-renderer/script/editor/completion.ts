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
import { OPERATIONS, SIGNATURES } from '../../../src-shared/data/values/operations';
import { quote } from '../../../src-shared/script/expression';
import { type NameBook, OWNED } from '../../../src-shared/script/names';
import { printSpeaker } from '../../../src-shared/script/print-text';
import { arityOf, EFFECTS, FUNCTIONS, kindOf, type Subject } from '../../../src-shared/script/vocabulary';
import type { EditorHost } from './host';

const KEYWORDS = ['set $', 'declare $', 'label ', 'goto ', 'stop>>', 'music "', 'ambience "'];
const LATEST_KEYWORDS = [
  'if ',
  'elseif ',
  'else>>',
  'endif>>',
  'once>>',
  'endonce>>',
  'jump "',
  'move "',
  'detour "',
  'return>>',
  'call ',
  'enum ',
  'case ',
  'endenum>>',
];
const MARKERS = [
  ...['b', 'i', 'u', 'nomarkup'].map((label) => snippetCompletion(`${label}]#{}[/${label}]`, { label })),
  snippetCompletion('color=#{red}]#{}[/color]', { label: 'color' }),
  snippetCompletion('plural value=\\{$#{count}\\} one="#{% thing}" other="#{% things}"/]', { label: 'plural' }),
  snippetCompletion('ordinal value=\\{$#{rank}\\} one="%st" two="%nd" few="%rd" other="%th"/]', { label: 'ordinal' }),
  snippetCompletion('select value=\\{$#{name}\\} #{case}="#{}" other="#{}"/]', { label: 'select' }),
];
const NAMED_BY = new Map([
  ['jump', 'story_scenes'],
  ['detour', 'story_scenes'],
  ['has_any_content', 'story_scenes'],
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

const callOption = (label: string, blanks: readonly string[], detail = ''): Completion =>
  snippetCompletion(`${label}(${blanks.join(', ')})`, { label, detail });

/** What may start a value: the game's functions, its enums, our functions and Yarn's. */
function valueOptions(names: NameBook): Completion[] {
  const { story_functions: declared, story_enums: enums } = names.game;
  const blank = (type: string | undefined): string => (type === 'string' ? '"#{}"' : '#{}');
  const ours = [...FUNCTIONS].filter(([label, one]) => isOffered(names, one) && !declared.has(label));
  const builtIn = OPERATIONS.filter(
    (op) => !SIGNATURES[op].isInfix && !FUNCTIONS.has(op) && op !== 'not' && op !== 'negate',
  );
  return [
    ...[...declared].map(([id, { member, parameters = [], name }]) =>
      callOption(
        member ?? id,
        parameters.map(({ type }) => blank(type)),
        textIn(name, names.language),
      ),
    ),
    ...[...enums.keys()].map((label) => ({ label, apply: `${label}.` })),
    ...ours.map(([label, { subject }]) => callOption(label, ['"#{}"', '"#{}"'].slice(0, arityOf(subject)))),
    ...(names.format.version === BASE_SCHEMA
      ? []
      : builtIn.map((op) => callOption(op, SIGNATURES[op].takes.map(blank)))),
  ];
}

/** What may follow `Owner.`, or a dot alone: cases, those of the variable before it if it has some, and members. */
function memberOptions(names: NameBook, owner: string, variable: string | undefined): Completion[] {
  const { story_enums: enums, story_functions: functions, facts } = names.game;
  const wanted = owner || (variable && facts.get(names.find('facts', variable)[0]?.id ?? '')?.enum);
  return [
    ...[...enums].flatMap(([detail, { cases = [] }]) =>
      !wanted || wanted === detail ? cases.map(({ id }) => ({ label: id, detail })) : [],
    ),
    ...[...functions.values()].flatMap(({ member = '' }) =>
      member.startsWith(`${owner}.`) ? { label: member.slice(owner.length + 1) } : [],
    ),
  ];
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
    const marker = /(?<!\\)\[([a-z]*)$/.exec(before)?.[1];
    if (marker !== undefined) return names.readsLatest ? offer(marker, MARKERS) : null;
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
  const [, owner] = /(?<![\p{L}\d_"])(\p{L}[\p{L}\d_]*|)\.$/u.exec(head) ?? [];
  if (owner !== undefined) return offer(typed, memberOptions(names, owner, /\$([\p{L}\d_]+)[^$]*$/u.exec(head)?.[1]));
  if (/^<<\s*$/.test(head)) return offer(typed, commandOptions(names));
  if (/^<<\s*goto\s+$/.test(head)) {
    const labels = [...state.doc.toString().matchAll(/^[ \t]*<<\s*label\s+(.+?)\s*>>/gm)];
    return offer(
      typed,
      labels.map(([, label = '']) => ({ label, apply: `${label}>>` })),
    );
  }
  const isExpression = /^\{|^<<\s*(?:if|elseif|once|set|declare|call)\b/.test(code) || /\{[^}]*$/.test(code);
  const isInQuotes = head.split('"').length % 2 === 0;
  const expectsValue =
    isExpression && !isInQuotes && /(?:\b(?:if|elseif|and|x?or|not|to|is|call)\s+|[-+*/%<>=!,({]\s*)$/.test(head);
  return expectsValue && (/^\D/.test(typed) || explicit) ? offer(typed, valueOptions(names)) : null;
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
      activateOnCompletion: ({ apply }) => typeof apply !== 'string' || /(?: ["$]|^goto |\.)$/.test(apply),
    }),
    Prec.high(keymap.of([{ key: 'Tab', run: acceptFirst }])),
  ];
}
