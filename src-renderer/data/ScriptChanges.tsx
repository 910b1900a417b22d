import type { ReactNode } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { hunksOf } from '../../src-shared/change/match';
import { getAt, type Path, setAt } from '../../src-shared/change/path';
import { type Difference, dropDifference } from '../../src-shared/data/review';
import { printScript } from '../../src-shared/script/read-script';
import { useT } from '../project/preferences';

/** Unchanged lines shown on each side of a change. */
const CONTEXT = 2;

function scriptLines(data: JsonObject, scene: Path, language: string): string[] {
  const script = printScript(getAt(data, [...scene, 'steps']), { data, language }).trimEnd();
  return script === '' ? [] : script.split('\n');
}

/** Whether the script reads otherwise for this difference. It shows no id, and one language. */
export function showsInScript(
  before: JsonObject,
  after: JsonObject,
  difference: Difference,
  language: string,
): boolean {
  const { path } = difference;
  if (path[0] !== 'story_scenes' || path[2] !== 'steps') return false;
  const scene = path.slice(0, 2);
  const without = dropDifference(before, setAt({}, scene, getAt(after, scene)), difference);
  const [was, now] = [without, after].map((data) =>
    printScript(getAt(data, [...scene, 'steps']), { data: after, language }),
  );
  return was !== now;
}

/** The lines of a scene's script that went and came. Nothing where it reads the same, as after a new translation. */
export function ScriptChanges({
  before,
  after,
  scene,
}: {
  before: JsonObject;
  after: JsonObject;
  scene: Path;
}): ReactNode {
  const { language } = useT();
  const [was = [], now = []] = [before, after].map((data) => scriptLines(data, scene, language));
  const hunks = hunksOf(was, now);
  const same = (start: number, end: number): string =>
    now
      .slice(Math.max(0, start), end)
      .map((line) => `${line}\n`)
      .join('');
  return (
    hunks.length > 0 && (
      <pre className="script-changes" dir="auto">
        {hunks.map(({ to, removed, added }, rank) => {
          const [end, next] = [to + added.length, hunks[rank + 1]?.to ?? now.length];
          const isLast = rank === hunks.length - 1;
          return (
            <span key={to}>
              {rank === 0 && same(to - CONTEXT, to)}
              {removed.length > 0 && <del>{removed.join('\n')}</del>}
              {added.length > 0 && <ins>{added.join('\n')}</ins>}
              {isLast || next - end > 2 * CONTEXT ? same(end, end + CONTEXT) : same(end, next)}
              {!isLast && next - end > 2 * CONTEXT && `…\n${same(next - CONTEXT, next)}`}
            </span>
          );
        })}
      </pre>
    )
  );
}
