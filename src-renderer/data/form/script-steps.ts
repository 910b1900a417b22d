import {
  ArrowRightToLine,
  Bookmark,
  CircleStop,
  GitFork,
  type LucideIcon,
  MessageSquare,
  Music,
  Zap,
} from 'lucide-react';
import type { Json, JsonObject } from '../../../src-shared/change/json';
import type { Path } from '../../../src-shared/change/path';
import type { Field } from '../../../src-shared/data/fields';
import type { Translate } from '../../../src-shared/project/language';
import { setDraftList } from '../edit';
import { focusPathSoon } from './Anchor';

export function stepKinds(t: Translate): ReadonlyMap<Json | undefined, { name: string; icon: LucideIcon }> {
  return new Map([
    ['line', { name: t('Line', 'Réplique'), icon: MessageSquare }],
    ['set_value', { name: t('Effect', 'Effet'), icon: Zap }],
    ['choice', { name: t('Choice', 'Choix'), icon: GitFork }],
    ['label', { name: t('Label', 'Repère'), icon: Bookmark }],
    ['goto', { name: t('Go to', 'Aller à'), icon: ArrowRightToLine }],
    ['audio', { name: t('Sound', 'Son'), icon: Music }],
    ['end', { name: t('End', 'Fin'), icon: CircleStop }],
  ]);
}

export interface Script {
  readonly path: Path;
  readonly steps: readonly JsonObject[];
  readonly field: Field;
}

export function labelsOf({ steps }: Script): string[] {
  return steps.filter(({ type }) => type === 'label').map(({ name }) => String(name));
}

/** In a dialogue, the next to speak is most often the one who spoke before the last. */
export function lineAfter({ steps }: Script, index: number): JsonObject {
  const speakers = steps
    .slice(0, index + 1)
    .filter(({ type }) => type === 'line')
    .map(({ speaker }) => speaker);
  return { type: 'line', speaker: speakers.findLast((speaker) => speaker !== speakers.at(-1)) ?? speakers.at(-1) };
}

export function insertStep({ path, steps }: Script, index: number, step: JsonObject): void {
  setDraftList(path, steps.toSpliced(index, 0, step));
  focusPathSoon([...path, index, ...(step.type === 'line' ? ['text'] : [])]);
}
