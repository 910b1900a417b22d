import { type ReactNode, useState } from 'react';
import { memoize } from '../../src-shared/change/memo';
import { sectionOf } from '../../src-shared/data/collections';
import type { Game } from '../../src-shared/data/game';
import type { Reference } from '../../src-shared/narrative/plan';
import type { Plan } from '../../src-shared/narrative/read-plan';
import { detach, type Mismatch, mismatchesOf, repoint } from '../../src-shared/narrative/writing/reconcile';
import { currentT } from '../project/preferences';
import { navigate } from '../project/route';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { Select } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { Marked } from './Marked';
import { current, routeTo, useOnScreen, write } from './on-screen';

const mismatchesIn = memoize((game: Game) => memoize((plan: Plan) => mismatchesOf(game, plan, currentT().language)));

function Question({ mismatch }: { mismatch: Mismatch }): ReactNode {
  const { game, t } = useOnScreen();
  const { ref, matches, notes, hasChanged, uses } = mismatch;
  const [picked, setPicked] = useState(matches[0]?.isLikely ? '0' : '');
  const match = picked === '' ? undefined : matches[Number(picked)];
  const describe = ({ was, id, index }: Reference): string =>
    `${was ?? id} (${id}${index === undefined ? '' : t(`, no. ${index + 1}`, `, n° ${index + 1}`)})`;
  const kind = sectionOf(ref.collection)?.one;
  const accept = (to: Reference): void => {
    const { subject } = current().board;
    write((data) => repoint(data, game, mismatch, to));
    if (subject.collection === ref.collection && subject.id === ref.id && to.id !== ref.id)
      navigate(routeTo(to), { replace: true });
  };
  return (
    <section className="box stack" aria-label={ref.was ?? ref.id}>
      <h3>{describe(ref)}</h3>
      <p className="muted">
        {kind && `${t(kind)} · `}
        {hasChanged
          ? t('It has moved or changed.', 'Cela a bougé ou changé.')
          : t('The published game no longer has it.', 'Le jeu publié ne l’a plus.')}{' '}
        {t(
          `The plan points at it ${t.count(uses.length, ['time', 'times'], ['fois', 'fois'])}.`,
          `Le plan s’y réfère ${uses.length} fois.`,
        )}
      </p>
      {notes.map((note) => (
        <p key={note} className="prose-text">
          <Marked text={note} />
        </p>
      ))}
      <div className="row wrap">
        {matches.length > 0 && (
          <>
            <Select
              label={t('What it is now', 'Ce que c’est devenu')}
              value={picked}
              options={[
                { value: '', label: t('Choose…', 'Choisir…') },
                ...matches.map((one, i) => ({
                  value: String(i),
                  label: describe(one.ref) + (i === 0 && one.isLikely ? t(' — likely', ' — probable') : ''),
                })),
              ]}
              onChange={setPicked}
            />
            <Button kind="primary" disabled={!match} onClick={() => match && accept(match.ref)}>
              {t('It is this', 'C’est cela')}
            </Button>
          </>
        )}
        <Button onClick={() => write((data, editing) => detach(data, mismatch, editing))}>
          {t('It is gone: keep my writing', 'Cela n’existe plus : garder mes textes')}
        </Button>
      </div>
    </section>
  );
}

function Questions({ onClose }: { onClose(): void }): ReactNode {
  const { game, plan, t } = useOnScreen();
  const mismatches = mismatchesIn(game)(plan);
  return (
    <Dialog
      wide
      title={t('References that no longer fit', 'Références qui ne correspondent plus')}
      onClose={onClose}
      actions={
        <Button onClick={onClose}>{mismatches.length > 0 ? t('Later', 'Plus tard') : t('Done', 'Terminé')}</Button>
      }
    >
      {mismatches.map((mismatch) => (
        <Question key={`${mismatch.key} ${mismatch.matches.map(({ ref }) => ref.fingerprint)}`} mismatch={mismatch} />
      ))}
      {mismatches.length === 0 && (
        <Notice tone="success">{t('Everything in the plan fits the game.', 'Tout le plan correspond au jeu.')}</Notice>
      )}
    </Dialog>
  );
}

export function showMismatches(): void {
  showDialog((close) => <Questions onClose={close} />);
}

export function MismatchBanner(): ReactNode {
  const { game, plan, t } = useOnScreen();
  const count = mismatchesIn(game)(plan).length;
  return (
    count > 0 && (
      <div className="banners no-print">
        <Notice tone="warning" actions={<Button onClick={showMismatches}>{t('Review…', 'Examiner…')}</Button>}>
          {t.count(
            count,
            ['reference no longer fits the game.', 'references no longer fit the game.'],
            ['référence ne correspond plus au jeu.', 'références ne correspondent plus au jeu.'],
          )}{' '}
          {t('Nothing was moved or lost.', 'Rien n’a été déplacé ni perdu.')}
        </Notice>
      </div>
    )
  );
}
