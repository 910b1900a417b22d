import { Undo2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { asList, entriesOf, isObject, type Json, type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { append } from '../../src-shared/change/multimap';
import { dotted, getAt, type Path } from '../../src-shared/change/path';
import { SCHEMAS_KEY } from '../../src-shared/data/collections';
import { unitOf } from '../../src-shared/data/draft/part';
import { schemasOf } from '../../src-shared/data/draft/schemas';
import { parseRecordRef } from '../../src-shared/data/names';
import { type Difference, isLayout } from '../../src-shared/data/review';
import { placeWords, valueWords, type Wording } from '../../src-shared/data/words';
import { ValueImages } from '../images/ValueImages';
import { Outlet } from '../project/features';
import { useT } from '../project/preferences';
import { usePublishedSchemas } from '../project/session';
import { Button, IconButton } from '../ui/Button';
import { Badge } from '../ui/Notice';
import { SchemaChanges } from './SchemaChanges';
import { ScriptChanges, showsInScript } from './ScriptChanges';
import type { Choice } from './use-part';

interface DifferencesProps {
  readonly before: JsonObject;
  readonly after: JsonObject;
  readonly list: readonly Difference[];
  /** Gives each record a box to tick. */
  readonly choice?: Choice;
  readonly onDrop?: (difference: Difference) => void;
  /** Shown under a record's heading, given its first difference. */
  readonly noteOn?: (difference: Difference) => ReactNode;
}

const PAGE = 100;

/** Field by field, and a script or a list of lines item by item, so that none is cut short. */
function NewRecord({ path, record, wording }: { path: Path; record: JsonObject; wording: Wording }): ReactNode {
  const parts = entriesOf(record).flatMap(([key, value]): [Path, Json][] =>
    asList(value).some(isObject)
      ? asList(value).map((item, index) => [[...path, key, index], item])
      : [[[...path, key], value]],
  );
  const field = ([at, value]: [Path, Json]): ReactNode => (
    <div key={dotted(at)} className="difference-field">
      <span className="muted">{placeWords(wording, at).slice(2).join(' ')}</span>{' '}
      <ValueImages value={value} size={24} />
      {isLayout(at) ? (
        <Outlet name="layoutChanges" props={{ before: {}, after: wording.data, roomId: String(at[1]) }} />
      ) : (
        <ins>{valueWords(wording, at, value)}</ins>
      )}
    </div>
  );
  const isStep = ([at]: [Path, Json]): boolean => at[0] === 'story_scenes' && at[2] === 'steps';
  return (
    <>
      {parts.filter((part) => !isStep(part)).map(field)}
      <StepByStep>{parts.filter(isStep).map(field)}</StepByStep>
    </>
  );
}

/** What a script above already shows, folded away. */
function StepByStep({ children }: { children: readonly ReactNode[] }): ReactNode {
  const t = useT();
  return (
    children.length > 0 && (
      <details>
        <summary className="muted small">{t('Step by step', 'Étape par étape')}</summary>
        {children}
      </details>
    )
  );
}

function Values({
  difference: { path, kind, before, after },
  was,
  now,
}: {
  difference: Difference;
  was: Wording;
  now: Wording;
}): ReactNode {
  const { t } = now;
  if (kind === 'reordered')
    return (
      <span>
        {t(`A new order, for ${asList(after).length} items`, `Un nouvel ordre, pour ${asList(after).length} éléments`)}
      </span>
    );
  if (kind === 'renamed')
    return (
      <span>
        {t('A new id, wherever it is used:', 'Un nouvel identifiant, partout où il est employé :')}{' '}
        <del>{String(before)}</del> → <ins>{String(after)}</ins>
      </span>
    );
  if (path[0] === SCHEMAS_KEY) return <SchemaChanges name={String(path[1])} was={was} now={now} />;
  if (path.length === 2 && isObject(after)) return <NewRecord path={path} record={after} wording={now} />;
  if (isLayout(path))
    return <Outlet name="layoutChanges" props={{ before: was.data, after: now.data, roomId: String(path[1]) }} />;
  const empty = t('(empty)', '(vide)');
  // A lone `op` or `value` says little: the whole sentence is shown in its place.
  const rule = path.slice(0, -1);
  const isInRule =
    kind === 'changed' && getAt(now.data, [...rule, 'address']) !== undefined && isObject(getAt(now.data, rule));
  const say = (wording: Wording, value: Difference['before']): string => {
    const whole = getAt(now.data, rule);
    return (
      (isInRule && isObject(whole)
        ? valueWords(wording, rule, { ...whole, [String(path.at(-1))]: value })
        : valueWords(wording, path, value)) || empty
    );
  };
  const words = [say(was, before), say(now, after)];
  // After a rename the words are the same, and only the ids differ.
  const [old, fresh] =
    kind === 'changed' && words[0] === words[1] ? [stringifyJson(before), stringifyJson(after)] : words;
  return (
    <>
      {' '}
      <ValueImages value={before} size={24} />
      {before !== undefined && <del>{old}</del>}
      {kind === 'changed' && ' → '}
      <ValueImages value={after} size={24} />
      {after !== undefined && <ins>{fresh}</ins>}
    </>
  );
}

function unitName(wording: Wording, unit: string): string {
  const [section = unit, id] = Object.values(parseRecordRef(unit) ?? {});
  const words = placeWords(wording, id === undefined ? [section] : [section, id]);
  return words.slice(section === SCHEMAS_KEY ? 0 : -1).join(' › ');
}

/** What differs between two states of the data, in words, record by record and field by field. */
export function Differences({ before, after, list: all, choice, onDrop, noteOn }: DifferencesProps): ReactNode {
  const t = useT();
  const list = useMemo(() => {
    // A definition explains the changes of values that follow it.
    const rank = ({ path }: Difference): number => Number(path[0] !== SCHEMAS_KEY);
    return all.toSorted((a, b) => rank(a) - rank(b));
  }, [all]);
  const published = usePublishedSchemas();
  const [shown, setShown] = useState(PAGE);
  const [was, now] = [
    { data: before, schemas: schemasOf(before, published), t },
    { data: after, schemas: schemasOf(after, published), t },
  ];
  const records = new Map<string, Difference[]>();
  for (const difference of list.slice(0, shown)) {
    const key = dotted(difference.path.slice(0, 2));
    append(records, key, difference);
  }
  const placeOf = ({ path, kind }: Difference): string[] => placeWords(kind === 'removed' ? was : now, path);
  const row = (difference: Difference): ReactNode => (
    <div key={`${difference.kind} ${dotted(difference.path)}`} className="difference">
      {difference.path.length > 2 && !isLayout(difference.path) && (
        <span className="muted difference-place">{placeOf(difference).slice(2).join(' › ')}</span>
      )}
      <div className="grow">
        <Values difference={difference} was={was} now={now} />
      </div>
      {onDrop && (
        <IconButton
          icon={Undo2}
          label={t('Drop this change', 'Abandonner cette modification')}
          // The next change slides under the pointer, where a double click would drop it too.
          onClick={({ detail }) => detail < 2 && onDrop(difference)}
        />
      )}
    </div>
  );
  return (
    <div className="stack">
      {[...records].map(([key, differences]) => {
        const [first] = differences;
        const [section, name] = first ? placeOf(first) : [];
        const whole = first && first.path.length <= 2 && first.path[0] !== SCHEMAS_KEY ? first.kind : undefined;
        const unit = unitOf(first?.path ?? []);
        const label = first?.path[0] === SCHEMAS_KEY ? unitName(now, unit) : (name ?? section);
        const needer = choice?.neededBy(unit);
        const neederName = needer && unitName(now, needer);
        const inScript = differences.filter(
          (difference) => difference.kind !== 'renamed' && showsInScript(before, after, difference, t.language),
        );
        return (
          <section key={key} className="box differences" data-stays={choice?.goes(unit) === false}>
            <h3 className="row">
              {choice && choice.count > 1 && (
                <input
                  type="checkbox"
                  aria-label={t(`Publish “${label}”`, `Publier « ${label} »`)}
                  checked={choice.goes(unit)}
                  disabled={needer !== undefined}
                  onChange={({ target }) => choice.tick(unit, target.checked)}
                />
              )}
              {name ?? section}
              {name && <span className="muted small">{section}</span>}
              {whole && name && <code className="muted">{first?.path[1]}</code>}
              {whole === 'added' && <Badge tone="success">{t('New', 'Nouveau')}</Badge>}
              {whole === 'renamed' && <Badge tone="violet">{t('Renamed', 'Renommé')}</Badge>}
              {whole === 'removed' && <Badge tone="danger">{t('Deleted', 'Supprimé')}</Badge>}
              {neederName && (
                <Badge tone="accent">{t(`Needed by “${neederName}”`, `Nécessaire à « ${neederName} »`)}</Badge>
              )}
              {choice?.goes(unit) === false && <Badge>{t('Stays in the draft', 'Reste au brouillon')}</Badge>}
            </h3>
            {first && noteOn?.(first)}
            {first?.path[0] === 'story_scenes' &&
              first.path.length > 1 &&
              whole !== 'removed' &&
              differences.some(({ kind }) => kind !== 'renamed') && (
                <ScriptChanges before={before} after={after} scene={first.path.slice(0, 2)} />
              )}
            {differences.filter((difference) => !inScript.includes(difference)).map(row)}
            <StepByStep>{inScript.map(row)}</StepByStep>
          </section>
        );
      })}
      {list.length > shown && (
        <Button onClick={() => setShown(shown + 5 * PAGE)}>
          {t(`Show more (${list.length - shown} left)`, `Afficher la suite (${list.length - shown} restantes)`)}
        </Button>
      )}
    </div>
  );
}
