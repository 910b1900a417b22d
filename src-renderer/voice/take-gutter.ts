import './voice.css';
import { type Extension, RangeSet, StateEffect, StateField } from '@codemirror/state';
import { type EditorView, GutterMarker, gutter, keymap } from '@codemirror/view';
import { asObject } from '../../src-shared/change/json';
import type { Outline } from '../../src-shared/script/outline';
import { currentT } from '../project/preferences';
import { playTakes } from './takes';

class TakeMarker extends GutterMarker {
  constructor(readonly path: string) {
    super();
  }

  override eq(other: GutterMarker): boolean {
    return other instanceof TakeMarker && other.path === this.path;
  }

  override toDOM(): Node {
    const title = `${currentT()('Hear this line', 'Écouter cette réplique')} (F9)`;
    return Object.assign(document.createElement('span'), { className: 'take-marker', title });
  }
}

const setMarkers = StateEffect.define<RangeSet<TakeMarker>>();

const markers = StateField.define<RangeSet<TakeMarker>>({
  create: () => RangeSet.empty,
  update: (set, { effects, changes }) => effects.find((effect) => effect.is(setMarkers))?.value ?? set.map(changes),
});

function playLineAt({ state }: EditorView, position: number): boolean {
  const line = state.doc.lineAt(position);
  const { value, from } = state.field(markers).iter(line.from);
  if (value && from <= line.to) void playTakes([value.path]);
  return true;
}

/** A mark beside each line that has a recording. A click on it, or F9 on the line, plays it. */
export const takeGutter: Extension = [
  markers,
  gutter({
    markers: ({ state }) => state.field(markers),
    domEventHandlers: { mousedown: (view, { from }) => playLineAt(view, from) },
  }),
  keymap.of([{ key: 'F9', run: (view) => playLineAt(view, view.state.selection.main.head) }]),
];

export function showTakes(view: EditorView, { lines }: Outline, takes: ReadonlyMap<string, string>): void {
  const ranges = [...lines].flatMap(([{ value }, line]) => {
    const path = takes.get(String(asObject(value).id ?? ''));
    return path === undefined ? [] : new TakeMarker(path).range(view.state.doc.line(line).from);
  });
  if (ranges.length > 0 || view.state.field(markers).size > 0)
    view.dispatch({ effects: setMarkers.of(RangeSet.of(ranges, true)) });
}
