import { equal, isObject, type JsonObject } from '../../src-shared/change/json';
import { dotted, getAt, type Path, startsWith } from '../../src-shared/change/path';
import { recordsRenamed } from '../../src-shared/data/carry-renames';
import { SCHEMAS_KEY } from '../../src-shared/data/collections';
import { isNameTaken } from '../../src-shared/data/record-fields';
import { type Difference, differences } from '../../src-shared/data/review';
import { placeWords, valueWords } from '../../src-shared/data/words';
import { toast } from '../ui/toast';
import { currentT } from './preferences';
import { navigate, openRecord, type Route, useRoute } from './route';
import { currentSchemas } from './session';
import type { SyncedDocument } from './synced-document';

type Direction = 'undo' | 'redo';

const VALUE_LENGTH = 40;
/** No screen shows more records than this, so a larger step is judged by its first ones. */
const PLACES_LOOKED_FOR = 100;
/** The tabs that show the draft in a way of their own. */
const DRAFT_EDITORS = ['paths', 'audio'];

function sharedPath(list: readonly Difference[]): Path {
  let shared = list[0]?.path ?? [];
  for (const { path } of list) while (!startsWith(path, shared)) shared = shared.slice(0, -1);
  return shared;
}

/** `Enemies › Gull › Health, 5 → 4`, or how many changes there are under the place that holds them all. */
function changeWords(before: JsonObject, after: JsonObject, list: readonly Difference[]): string {
  const [t, shared] = [currentT(), sharedPath(list)];
  const [first] = list;
  const path = shared.length > 0 ? shared : (first?.path.slice(0, 2) ?? []);
  const [was, now] = [before, after].map((data) => ({ data, schemas: currentSchemas(data), t }));
  if (!first || !was || !now) return '';
  const place = placeWords(getAt(after, path) === undefined ? was : now, path).join(' › ');
  const schema = list.find((difference) => difference.path[0] === SCHEMAS_KEY)?.path;
  if (schema) return placeWords(getAt(after, schema) === undefined ? was : now, schema).join(' › ');
  if (list.length > 1) {
    const count = t.count(list.length, ['change', 'changes'], ['modification', 'modifications']);
    return `${place}${shared.length > 0 ? ',' : '…,'} ${count}`;
  }
  if (first.kind === 'reordered') return t(`${place}, its order`, `${place}, son ordre`);
  if (isObject(first.before ?? first.after))
    return `${place}, ${first.after === undefined ? t('now gone', 'désormais absent') : t('back again', 'de retour')}`;
  const [old, fresh] = [valueWords(was, path, first.before), valueWords(now, path, first.after)].map((words) =>
    words.length > VALUE_LENGTH ? `${words.slice(0, VALUE_LENGTH)}…` : words || t('(empty)', '(vide)'),
  );
  return `${place}, ${old} → ${fresh}`;
}

function elementWith(attribute: string, value: string): Element | null {
  return document.querySelector(`[${attribute}="${CSS.escape(value)}"]`);
}

/** Whether it is drawn, and neither scrolled away nor covered. */
function isInSight(element: Element | null): boolean {
  const { left = 0, top = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  const x = Math.max(left, element?.closest('.table')?.getBoundingClientRect().left ?? left) + Math.min(width / 2, 20);
  return element?.contains(document.elementFromPoint(x, top + height / 2)) ?? false;
}

function showRecord(data: JsonObject, list: readonly Difference[]): void {
  const paths = list.slice(0, PLACES_LOOKED_FOR).map(({ path }) => path);
  const { tab, path: open } = useRoute.getState();
  const defined = list.find(({ path }) => path[0] === SCHEMAS_KEY)?.path[1];
  if (typeof defined === 'string') {
    const [isThere, isOpen] = [isNameTaken(data, currentSchemas(data), defined), tab === 'data' && open[0] === defined];
    if (isThere && !isOpen) openRecord(defined);
    else if (isOpen && !isThere) navigate({ tab: 'data', path: [] });
    return;
  }
  const inForm = tab === 'data' && paths.find((path) => path[0] === open[0] && String(path[1]) === open[1]);
  if (inForm) {
    const anchors = inForm.map((_, depth) => elementWith('data-path', dotted(inForm.slice(0, depth + 1))));
    anchors.findLast((anchor) => anchor)?.scrollIntoView({ block: 'nearest' });
    elementWith('data-record', dotted(inForm.slice(0, 2)))?.scrollIntoView({ block: 'nearest' });
    return;
  }
  const isShown = (path: Path): boolean =>
    isInSight(elementWith('data-record', dotted(path.slice(0, 2)))) ||
    isInSight(elementWith('data-path', dotted(path)));
  if (paths.some(isShown)) return;
  const standing = paths.find((path) => getAt(data, path.slice(0, 2)) !== undefined);
  const [collection, id, ...field] = standing ?? paths[0]?.slice(0, 1) ?? [];
  if (collection === undefined || (id === undefined && tab === 'data' && open[0] === collection)) return;
  // Landing on a field would take the keyboard from someone who is working in the table.
  const isInTable = open[0] === collection && document.activeElement?.closest('.table');
  openRecord(String(collection), id === undefined ? undefined : String(id), isInTable ? [] : field);
}

function showCard(plan: JsonObject, list: readonly Difference[], place: Route): void {
  const [table, key, part, placed] = list[0]?.path ?? [];
  const idea = table === 'ideas' && getAt(plan, [table, key ?? '']) !== undefined ? key : undefined;
  const card = part === 'placements' ? placed : idea;
  const { tab, path } = useRoute.getState();
  const isOnBoard = tab === place.tab && equal(path, place.path);
  if (isOnBoard && (card === undefined || isInSight(elementWith('data-id', String(card))))) return;
  navigate({ ...place, query: card === undefined ? {} : { card: String(card) } });
}

/** Says what a step changed, and brings it into view. `place` is where its edit was made. */
function show(document: SyncedDocument, direction: Direction, before: JsonObject, place: Route | undefined): void {
  const [t, after] = [currentT(), document.value];
  const list = differences(before, after);
  if (list.length === 0 || !place) return;
  const [rename] = recordsRenamed(before, after);
  const words = rename
    ? t(`the id ${rename.from} → ${rename.to}`, `l’identifiant ${rename.from} → ${rename.to}`)
    : changeWords(before, after, list);
  const verb = direction === 'undo' ? t('Undone:', 'Annulé :') : t('Redone:', 'Rétabli :');
  toast(`${verb} ${words}`, { topic: 'undo' });
  const { tab, path } = useRoute.getState();
  if (document.name === 'plan') showCard(after, list, place);
  else if ([tab, place.tab].includes('data') && !DRAFT_EDITORS.includes(place.tab)) showRecord(after, list);
  else if (tab !== place.tab || !equal(path, place.path)) navigate(place);
}

/** Undo or Redo, as the user asks for it. */
export function stepAndShow(document: SyncedDocument, direction: Direction): void {
  const before = document.value;
  show(document, direction, before, document.step(direction));
}

/** A toast's button for the edit just made. It undoes that edit, whatever has been done since. */
export function undoAction(document: SyncedDocument): { readonly label: string; run(): void } {
  const [revert, place] = [document.revertOfLastEdit(), useRoute.getState()];
  return {
    label: currentT()('Undo', 'Annuler'),
    run() {
      const before = document.value;
      revert();
      show(document, 'undo', before, place);
    },
  };
}
