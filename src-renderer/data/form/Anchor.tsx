import { createContext, type ReactNode, type RefObject, useContext, useEffect, useState } from 'react';
import { dotted, type Path, startsWith } from '../../../src-shared/change/path';
import { type Finding, isError } from '../../../src-shared/data/finding';
import { isTyping } from '../../project/keys';
import { useT } from '../../project/preferences';
import { useRoute } from '../../project/route';

/** The findings that no enclosing part of the form has shown yet. */
export const FormFindings = createContext<readonly Finding[]>([]);
const NONE: readonly Finding[] = [];

const HasCaret = createContext(false);

/**
 * A value as it was when the caret entered the nearest anchor. What a form shows depends on the data, and this keeps
 * a field from vanishing, or turning into another control, as it is typed in.
 */
export function useKeptWhileTyping<Value>(value: Value): Value {
  const hasCaret = useContext(HasCaret);
  const [kept, setKept] = useState<{ value: Value }>();
  if (hasCaret !== (kept !== undefined)) setKept(hasCaret ? { value } : undefined);
  return hasCaret && kept ? kept.value : value;
}

/** Marks a part of the form with its path, and shows its findings under it; with `deep`, those of all that it holds. */
export function Anchor({
  path,
  deep = false,
  children,
}: {
  path: Path;
  deep?: boolean;
  children?: ReactNode;
}): ReactNode {
  const t = useT();
  const [hasCaret, setHasCaret] = useState(false);
  const all = useContext(FormFindings);
  const mine = all.filter((found) => startsWith(found.path, path) && (deep || found.path.length === path.length));
  return (
    <div
      className="anchor"
      data-path={dotted(path)}
      data-invalid={mine.some(isError) || undefined}
      onFocusCapture={({ target, currentTarget }) => setHasCaret(isTyping(target) && currentTarget.contains(target))}
      onBlurCapture={({ target }) => setHasCaret(hasCaret && document.activeElement === target)}
    >
      <FormFindings value={deep ? NONE : all}>
        <HasCaret value={hasCaret}>{children}</HasCaret>
      </FormFindings>
      {[...new Map(mine.map((found) => [found.words.en, found]))].map(([key, found]) => (
        <p key={key} className="anchor-finding small" data-tone={isError(found) ? 'danger' : 'warning'}>
          {t(found.words)}
        </p>
      ))}
    </div>
  );
}

/** Puts the focus in the part of a form at a path, or in the nearest one that holds it. */
function focusPath(path: Path, within: ParentNode = document): HTMLElement | undefined {
  for (let length = path.length; length > 0; length--) {
    const anchor = within.querySelector<HTMLElement>(`[data-path="${CSS.escape(dotted(path.slice(0, length)))}"]`);
    if (!anchor) continue;
    for (let fold = anchor.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null)
      fold.open = true;
    (
      anchor.querySelector<HTMLElement>('input, textarea, select, [role=combobox]') ?? anchor.querySelector('button')
    )?.focus();
    return anchor;
  }
  return undefined;
}

/** Once the edit just made has been drawn. */
export function focusPathSoon(path: Path): void {
  queueMicrotask(() => focusPath(path));
}

/** Lands on the field that the route names. */
export function useLanding(form: RefObject<HTMLElement | null>, root: Path): void {
  const route = useRoute();
  const prefix = dotted(root);
  useEffect(() => {
    const { field } = route.query;
    const anchor =
      field !== undefined && form.current ? focusPath([prefix, ...field.split('.')], form.current) : undefined;
    anchor?.scrollIntoView({ block: 'center' });
    anchor?.animate({ background: ['var(--accent-soft)', 'transparent'] }, 1600);
  }, [route, prefix, form]);
}
