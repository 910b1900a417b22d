import { RotateCcw, StepBack, StepForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { lastMoment } from '../../src-shared/play/playthrough';
import { actionLabel } from '../../src-shared/play/wording';
import { type Action, useActions } from '../project/actions';
import { useT } from '../project/preferences';
import { IconButton } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { usePlayWording } from './play-wording';
import { goTo, type Play, restart } from './playtest';
import { momentLabel } from './Transcript';

export function StepButtons({
  play: { position, run, actions },
  hasKeys,
}: {
  play: Play;
  hasKeys: boolean;
}): ReactNode {
  const t = useT();
  const keyed = (keys: string): Pick<Action, 'keys'> => (hasKeys ? { keys } : {});
  const moves = [
    {
      label: t('Start a new game', 'Recommencer la partie'),
      icon: RotateCcw,
      disabled: actions.length === 0,
      run: restart,
    },
    {
      label: t('Step back', 'Reculer d’un pas'),
      icon: StepBack,
      ...keyed('B'),
      disabled: position === 0,
      run: () => goTo(position - 1),
    },
    {
      label: t('Step forward', 'Avancer d’un pas'),
      icon: StepForward,
      ...keyed('F'),
      disabled: position === run.moments.length - 1,
      run: () => goTo(position + 1),
    },
  ];
  useActions(moves);
  return moves.map(({ label, icon, disabled, run: onClick }) => (
    <IconButton key={label} label={label} icon={icon} disabled={disabled} onClick={onClick} />
  ));
}

/** Says where the data, since it changed, no longer lets the same actions through. */
export function Refusal({ play }: { play: Play }): ReactNode {
  const wording = usePlayWording(play.game);
  const { refused } = play.run;
  if (refused === undefined) return null;
  const label = actionLabel(wording, lastMoment(play.run).state, play.actions[refused] ?? '');
  return (
    <Notice tone="warning">
      {wording.t(
        `Step ${refused + 1} is no longer possible: ${label}`,
        `L’étape ${refused + 1} n’est plus possible : ${label}`,
      )}
    </Notice>
  );
}

/** Only where the panel scrolls by itself. On a phone it lies under the story, which must stay in view. */
function bringIntoView(step: HTMLElement | null): void {
  const panel = step?.closest('.play-side');
  if (panel && panel.scrollHeight > panel.clientHeight) step?.scrollIntoView({ block: 'nearest' });
}

export function Steps({ play }: { play: Play }): ReactNode {
  const wording = usePlayWording(play.game);
  const { t } = wording;
  const lost = play.actions.length + 1 - play.run.moments.length;
  return (
    <nav className="stack" aria-label={t('Steps', 'Étapes')}>
      <h2 className="eyebrow">{t('Steps', 'Étapes')}</h2>
      <ol className="plain-list">
        {[...play.run.moments.keys()].map((position) => (
          <li key={position}>
            <button
              type="button"
              className={position > play.position ? 'list-item muted' : 'list-item'}
              aria-current={position === play.position}
              ref={position === play.position ? bringIntoView : undefined}
              onClick={() => goTo(position)}
            >
              <span className="play-rank">{position || ''}</span>
              <span className="truncate">{momentLabel(wording, play, position)}</span>
            </button>
          </li>
        ))}
      </ol>
      {lost > 0 && (
        <p className="muted small">
          {t.count(
            lost,
            ['later step waits until the data allows it.', 'later steps wait until the data allows them.'],
            ['étape attend que les données la permettent.', 'étapes attendent que les données les permettent.'],
          )}
        </p>
      )}
    </nav>
  );
}
