import { useMemo, useState } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { type Part, partOf, tiedUnits, unitOf } from '../../src-shared/data/draft/part';
import type { Difference } from '../../src-shared/data/review';
import { useSession } from '../project/session';
import { findingsOf } from './findings';

/** Which units of the draft are ticked for publishing. */
export interface Choice {
  readonly count: number;
  /** How many of them go. */
  readonly going: number;
  goes(unit: string): boolean;
  /** The ticked unit that needs this unticked one, and so has it published too. */
  neededBy(unit: string): string | undefined;
  tick(unit: string, isTicked: boolean): void;
  tickAll(isTicked: boolean): void;
}

/** `part` is undefined while everything is ticked. `nextMaster` is what the published game would become. */
export function usePart(
  master: JsonObject,
  draft: JsonObject,
  list: readonly Difference[],
): { nextMaster: JsonObject; part: Part | undefined; choice: Choice } {
  const projectContext = useSession((state) => state.projectContext);
  const all = useMemo(() => [...new Set(list.map(({ path }) => unitOf(path)))], [list]);
  // Once the author has chosen, a change that comes in from elsewhere does not join in unasked.
  const [ticked, setTicked] = useState<ReadonlySet<string>>();
  const part = useMemo(() => {
    const only = all.filter((unit) => ticked?.has(unit) ?? true);
    return only.length === all.length
      ? undefined
      : partOf({ master, draft, schemas: projectContext.schemas, only, check: findingsOf });
  }, [all, ticked, master, draft, projectContext]);
  const choice: Choice = {
    count: all.length,
    going: all.filter((unit) => part?.units.has(unit) ?? true).length,
    goes: (unit) => part?.units.has(unit) ?? true,
    neededBy: (unit) => part?.neededBy.get(unit),
    tick: (unit, isTicked) => {
      const tied = tiedUnits({ master, draft, schemas: projectContext.schemas }, unit);
      setTicked(new Set(all.filter((one) => (tied.has(one) ? isTicked : (ticked?.has(one) ?? true)))));
    },
    tickAll: (isTicked) => setTicked(isTicked ? undefined : new Set()),
  };
  return { nextMaster: part?.data ?? draft, part, choice };
}
