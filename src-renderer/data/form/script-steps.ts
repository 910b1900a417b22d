import {
  ArrowRightToLine,
  Bookmark,
  CircleStop,
  CornerUpLeft,
  Dices,
  DoorOpen,
  Equal,
  GitFork,
  Layers,
  type LucideIcon,
  MessageSquare,
  Music,
  Repeat,
  Split,
  SquareFunction,
  Terminal,
  Zap,
} from 'lucide-react';
import type { Json, JsonObject } from '../../../src-shared/change/json';
import type { Path } from '../../../src-shared/change/path';
import type { Field } from '../../../src-shared/data/fields';
import { labelsIn } from '../../../src-shared/data/labels';
import { proposeId } from '../../../src-shared/data/names';
import type { Translate } from '../../../src-shared/messages/language';
import { draftDocument } from '../../project/documents';
import { setDraftList } from '../edit';
import { focusPathSoon } from './Anchor';

export function stepKinds(t: Translate): ReadonlyMap<Json | undefined, { name: string; icon: LucideIcon }> {
  return new Map([
    ['line', { name: t('Line', 'Réplique'), icon: MessageSquare }],
    ['set_value', { name: t('Effect', 'Effet'), icon: Zap }],
    ['assign', { name: t('Calculate', 'Calculer'), icon: Equal }],
    ['choice', { name: t('Choice', 'Choix'), icon: GitFork }],
    ['if', { name: t('If', 'Si'), icon: Split }],
    ['random', { name: t('Chance', 'Hasard'), icon: Dices }],
    ['group', { name: t('One of', 'L’un de'), icon: Layers }],
    ['label', { name: t('Label', 'Repère'), icon: Bookmark }],
    ['goto', { name: t('Go to', 'Aller à'), icon: ArrowRightToLine }],
    ['detour', { name: t('Detour', 'Détour'), icon: Repeat }],
    ['return', { name: t('Return', 'Retour'), icon: CornerUpLeft }],
    ['move', { name: t('Move', 'Déplacer'), icon: DoorOpen }],
    ['command', { name: t('Command', 'Commande'), icon: Terminal }],
    ['call', { name: t('Call', 'Appel'), icon: SquareFunction }],
    ['audio', { name: t('Sound', 'Son'), icon: Music }],
    ['end', { name: t('End', 'Fin'), icon: CircleStop }],
  ]);
}

export interface Script {
  readonly path: Path;
  readonly steps: readonly JsonObject[];
  readonly field: Field;
}

/** In a dialogue, the next to speak is most often the one who spoke before the last. */
export function lineAfter({ steps }: Script, index: number): JsonObject {
  const speakers = steps
    .slice(0, index + 1)
    .filter(({ type }) => type === 'line')
    .map(({ speaker }) => speaker);
  return { type: 'line', speaker: speakers.findLast((speaker) => speaker !== speakers.at(-1)) ?? speakers.at(-1) };
}

/** A first value for a step of some type, at the end of a script. */
export function blankStep(script: Script, type: string): JsonObject {
  const labels = labelsIn(draftDocument.value, String(script.path[1])).map(({ name }) => name);
  switch (type) {
    case 'line':
      return lineAfter(script, script.steps.length);
    case 'choice':
    case 'random':
    case 'group':
      return { type, options: [{}, {}] };
    case 'if':
      return { type, branches: [{}] };
    case 'label':
      return { type, name: proposeId('label', (name) => labels.includes(name)) };
    case 'goto':
      return { type, label: labels.at(-1) };
    case 'audio':
      return { type, channel: 'music', mode: 'inherit' };
    default:
      return { type };
  }
}

export function insertStep({ path, steps }: Script, index: number, step: JsonObject): void {
  setDraftList(path, steps.toSpliced(index, 0, step));
  focusPathSoon([...path, index, ...(step.type === 'line' ? ['text'] : [])]);
}
