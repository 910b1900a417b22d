import { CircleHelp, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { PlayWording } from '../../src-shared/play/wording';
import { trapName, trapRecord, trapStory } from '../../src-shared/prover/traps/trap-words';
import type { Trap, Verdict } from '../../src-shared/prover/verdict';
import { Badge } from '../ui/Notice';
import type { Source } from './playtest';
import { Doubt } from './Reliance';
import { Answer, Beats, fieldHref, Mends } from './VerdictParts';

function TrapEntry({ wording, trap, source }: { wording: PlayWording; trap: Trap; source: Source }): ReactNode {
  const { t } = wording;
  const name = trapName(wording, trap);
  // Each report brings new objects, and telling a trap plays its witness through.
  const told = JSON.stringify(trap);
  const { text, mends } = useMemo(() => trapStory(wording, trap), [wording, told]);
  return (
    <article className="box stack" aria-label={name}>
      <div className="row">
        <h3>
          <a className="link" href={fieldHref(trapRecord(trap))}>
            {name}
          </a>
        </h3>
        <Badge tone={trap.witness ? 'warning' : 'neutral'} icon={trap.witness ? TriangleAlert : CircleHelp}>
          {trap.witness ? t('Trap', 'Piège') : t('May be a trap', 'Piège possible')}
        </Badge>
      </div>
      <Answer text={text} actions={trap.witness} source={source} label={t('Replay the way in', 'Rejouer l’entrée')} />
      {trap.doubts?.map((doubt) => (
        <Doubt key={doubt} wording={wording} name={doubt} />
      ))}
      <Mends wording={wording} mends={mends} />
      <Beats wording={wording} actions={trap.witness} />
    </article>
  );
}

/** While the proof goes on, every place that is not yet cleared is in doubt, so those are only listed at its end. */
export function Traps(props: { wording: PlayWording; verdict: Verdict; source: Source; isBusy: boolean }): ReactNode {
  const { wording, verdict, source, isBusy } = props;
  const { t } = wording;
  const traps = [...verdict.traps, ...(isBusy ? [] : verdict.undecided_traps)];
  if (traps.length === 0) return undefined;
  return (
    <section className="stack" aria-label={t('Traps', 'Pièges')}>
      <h2>{t('Traps', 'Pièges')}</h2>
      <p className="muted">
        {t(
          'The player can go in, and never come out. That spoils any quest left outside, so each quest below is judged for a player who only enters those that it needs.',
          'Le joueur peut y entrer et ne jamais en sortir. Cela perd toute quête laissée dehors : chaque quête ci-dessous est donc jugée pour un joueur qui n’entre que dans ceux dont elle a besoin.',
        )}
      </p>
      {traps.map((trap) => (
        <TrapEntry key={trap.key} wording={wording} trap={trap} source={source} />
      ))}
    </section>
  );
}
