import '../script.css';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { lintKeymap } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view';
import { currentT } from '../../project/preferences';
import { completion } from './completion';
import { definitions } from './definitions';
import { highlighting } from './highlight';
import type { EditorHost } from './host';
import { indentation } from './indentation';
import { searchPanelUndo } from './studio-undo';

const FRENCH = {
  Find: 'Chercher',
  Replace: 'Remplacer',
  next: 'suivant',
  previous: 'précédent',
  all: 'tout',
  'match case': 'casse',
  'by word': 'mot entier',
  replace: 'remplacer',
  'replace all': 'tout remplacer',
  close: 'fermer',
  Completions: 'Suggestions',
  'Go to line': 'Aller à la ligne',
};

/** The palette and publishing keep their keys. */
const STUDIO_KEYS = ['Shift-Mod-k', 'Mod-Enter'];

export function scriptEditor(host: EditorHost, label: string): Extension {
  const t = currentT();
  return [
    history(),
    highlighting,
    completion(host),
    definitions(host),
    indentation,
    search({ top: true }),
    searchPanelUndo,
    keymap.of([...searchKeymap, ...lintKeymap, ...defaultKeymap.filter(({ key = '' }) => !STUDIO_KEYS.includes(key))]),
    // With nothing left to undo here, the key must not reach the studio and undo something out of sight.
    keymap.of(historyKeymap.map((binding) => ({ ...binding, preventDefault: true }))),
    tooltips({ parent: document.body }),
    EditorView.lineWrapping,
    EditorView.editorAttributes.of({ class: 'script-editor' }),
    EditorView.contentAttributes.of({
      'aria-label': label,
      spellcheck: 'true',
      lang: host.names().language,
      tabindex: '0',
    }),
    EditorState.phrases.of(t.language === 'fr' ? FRENCH : {}),
    EditorState.languageData.of(() => [{ commentTokens: { line: '//' } }]),
    placeholder(
      t(
        'Name: what they say\n-> What the player may answer',
        'Nom : ce qui est dit\n-> Ce que le joueur peut répondre',
      ),
    ),
  ];
}
