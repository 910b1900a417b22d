import type { ReactNode } from 'react';
import { textIn } from '../../src-shared/data/names';
import { type Spoken, scriptOf } from '../../src-shared/narrative/board/event-words';
import { ROW_NAMES } from '../../src-shared/narrative/board/face';
import { cardsMatching } from '../../src-shared/narrative/board/filter';
import { inStoryOrder } from '../../src-shared/narrative/story-order';
import { hrefOf } from '../project/route';
import { boardTitle } from './exports';
import { Marked } from './Marked';
import { routeTo, useOnScreen } from './on-screen';
import { useView } from './view-state';

const LABELS = new Map(Object.entries(ROW_NAMES));

export function Lines({ lines }: { lines: readonly Spoken[] }): ReactNode {
  return (
    <div className="lines">
      {[...lines.entries()].map(([rank, { speaker, text, isChoice }]) => (
        <p key={rank} data-choice={isChoice}>
          {speaker && <b>{speaker} </b>}
          {text}
        </p>
      ))}
    </div>
  );
}

/** The board as a text read from top to bottom, with every line that is said: for a phone, and for paper. */
export function Script(): ReactNode {
  const screen = useOnScreen();
  const { game, plan, board, t } = screen;
  const lit = cardsMatching(
    board,
    useView((view) => view.filter),
  );
  const real = board.story?.cards.map(({ id }) => id) ?? [];
  const isReal = new Set(real);
  const loose = inStoryOrder(
    [...board.cards.keys()].filter((id) => !isReal.has(id)),
    board.arrows,
  );
  const cards = [...real, ...loose].flatMap((id) => (lit?.has(id) === false ? [] : (board.cards.get(id) ?? [])));
  const stages = game.quests.get(board.story?.quest ?? '')?.stages;
  return (
    <div className="script scroll">
      <h2 className="script-title">{boardTitle(screen)}</h2>
      <p className="prose-text">
        <Marked text={plan.stories.get(board.storyKey ?? '')?.summary ?? ''} />
      </p>
      {stages && stages.length > 0 && (
        <section className="script-journal" aria-label="Journal">
          <span className="eyebrow">Journal</span>
          <ol>
            {[...stages.entries()].map(([rank, { text }]) => (
              <li key={rank}>{textIn(text, t.language)}</li>
            ))}
          </ol>
        </section>
      )}
      {cards.map((card, i) => {
        const stage = card.kind === 'event' ? card.card.stage : null;
        const isOutcome = card.kind === 'event' && card.card.event.kind === 'outcome';
        const opensStage = stage !== null && card.face.corner !== cards[i - 1]?.face.corner;
        return (
          <article key={card.id}>
            {opensStage && (
              <p className="script-stage">
                <span className="eyebrow">{card.face.corner}</span>{' '}
                {typeof stage === 'number' && textIn(stages?.[stage - 1]?.text, t.language)}
              </p>
            )}
            <h3>
              <a href={hrefOf(routeTo(board.subject, card.id))}>
                <Marked text={card.face.title || t('Untitled', 'Sans titre')} />
              </a>{' '}
              <span className="muted small">{card.face.tag}</span>
            </h3>
            {card.face.rows
              .filter(({ kind }) => kind !== 'quote' || isOutcome)
              .map(({ kind, text }) => {
                const label = LABELS.get(kind);
                return (
                  <p key={kind} className="script-row small">
                    {label && <span className="muted">{t(label)}</span>}
                    <span className={kind === 'rewards' ? 'reward' : undefined}>
                      <Marked text={text} />
                    </span>
                  </p>
                );
              })}
            {card.kind === 'event' && card.card.event.scene && !isOutcome && (
              <Lines lines={scriptOf(game, card.card.event.scene, t)} />
            )}
            {card.kind === 'idea' && card.idea.script && (
              <p className="lines prose-text">
                <Marked text={card.idea.script} />
              </p>
            )}
            {card.kind === 'idea' && card.idea.journal && (
              <p className="script-row small">
                <span className="muted">Journal</span>
                <span>
                  <Marked text={card.idea.journal} />
                </span>
              </p>
            )}
          </article>
        );
      })}
    </div>
  );
}
