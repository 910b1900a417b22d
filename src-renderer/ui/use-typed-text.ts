import { useState } from 'react';
import { equal, type Json } from '../../src-shared/change/json';

interface Typed<Value> {
  readonly text: string;
  /** The value before the first keystroke. */
  readonly start: Value;
  /** The value that came of the text. */
  readonly result?: { readonly value: Value };
}

interface TypedText<Value> {
  /** Undefined where the field should show its value. */
  readonly text: string | undefined;
  /** Keeps a text on screen. It gives the value from before the typing, to put back while the text means nothing. */
  type(text: string): Value;
  forget(): void;
}

/** For a field whose text is not its value, such as `1 2` on the way to 1200. An undo or an outside edit replaces the text. */
export function useTypedText<Value extends Json | undefined>(value: Value): TypedText<Value> {
  const [typed, setTyped] = useState<Typed<Value>>();
  if (typed && !typed.result) setTyped({ ...typed, result: { value } });
  else if (typed && !equal(typed.result?.value, value)) setTyped(undefined);
  return {
    text: typed?.text,
    type(text) {
      const start = typed ? typed.start : value;
      setTyped({ text, start });
      return start;
    },
    forget: () => setTyped(undefined),
  };
}
