import type { ReactNode } from 'react';
import { type Address, parseAddress, rangeOf } from '../../../src-shared/data/address';
import { COLLECTIONS } from '../../../src-shared/data/collections';
import type { Game } from '../../../src-shared/data/game';
import { addressName, quoted } from '../../../src-shared/data/sentences';
import type { Translate } from '../../../src-shared/messages/language';
import type { BoardCard } from '../../../src-shared/narrative/board/board';
import {
  changeSentence,
  isReward,
  needSentence,
  roomOdds,
  scriptOf,
  stageReason,
  whereOf,
} from '../../../src-shared/narrative/board/event-words';
import type { Need, StoryEvent } from '../../../src-shared/narrative/graph/event';
import { annotate } from '../../../src-shared/narrative/writing/edits';
import { pinKeys } from '../../../src-shared/narrative/writing/pins';
import { eventTitle } from '../../../src-shared/story/event-title';
import { eventId } from '../../../src-shared/story/events';
import { placementOf } from '../../../src-shared/story/placement';
import { Outlet } from '../../project/features';
import { Checkbox } from '../../ui/inputs';
import { arrowName } from '../board/ArrowEdge';
import { sourceOf } from '../board/CardNode';
import { useCanWrite, useOnScreen, write } from '../on-screen';
import { RecordLink } from '../RecordLink';
import { Lines } from '../Script';
import { FollowButtons } from './FollowButtons';
import { LinkLine } from './Links';
import { CardLine, Part, Prose, RecordLine, RuleLine, Swatches } from './parts';

export function scopeName(game: Game, address: Address, t: Translate): string {
  if (game.format.world !== 'dungeon') return '';
  return {
    meta: t('kept for good', 'gardé pour toujours'),
    dimension: t('until the next dimension', 'jusqu’à la dimension suivante'),
    run: t('until leaving the dungeon', 'jusqu’à la sortie du donjon'),
  }[rangeOf(game, address).scope];
}

function repetitionOf(game: Game, { kind, record }: StoryEvent, t: Translate): string {
  if (kind === 'outcome')
    return t('Each time that its scene goes this way.', 'À chaque fois que sa scène passe par là.');
  if (kind === 'line')
    return t(
      'Each time that the character speaks, if no line above it holds.',
      'À chaque fois que le personnage parle, si aucune réplique au-dessus n’est vraie.',
    );
  if (kind === 'started')
    return game.story_scenes.get(record)?.started_by_game?.once
      ? t('Only once, when the game starts it.', 'Une seule fois, quand le jeu la lance.')
      : t('Each time that the game starts it.', 'À chaque fois que le jeu la lance.');
  if (kind !== 'trigger') return t('Each time that the player gets there.', 'À chaque fois que le joueur y arrive.');
  return game.story_triggers.get(record)?.once
    ? t('Only once. Its effects come before its scene.', 'Une seule fois. Ses effets passent avant sa scène.')
    : t(
        'Each time that its conditions become true. Its effects come before its scene.',
        'À chaque fois que ses conditions deviennent vraies. Ses effets passent avant sa scène.',
      );
}

export function EventInspector({
  shown: { id, face, card, pin },
}: {
  shown: BoardCard & { kind: 'event' };
}): ReactNode {
  const { game, plan, board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const { event, needs, foldedBy } = card;
  const needLine = (need: Need): ReactNode => {
    const parent = foldedBy.get(need);
    const title = parent && quoted(eventTitle(game, parent, t), t);
    return (
      <RuleLine key={need.at.join()} at={need.at}>
        {needSentence(game, need, t)}{' '}
        {title && <span className="muted small">{t(`as for ${title}`, `comme pour ${title}`)}</span>}
      </RuleLine>
    );
  };
  const written = event.changes.filter(({ implicit }) => !implicit);
  const addresses = [...new Set(written.map(({ effect }) => effect.address))];
  const [into, outOf] = [board.arrows.filter(({ to }) => to === id), board.arrows.filter(({ from }) => from === id)];
  const arrowLines = (arrows: typeof into, end: 'from' | 'to'): ReactNode[] =>
    arrows.map((arrow) =>
      arrow.kind === 'proposed' ? (
        <LinkLine key={arrow.id} arrow={arrow} other={arrow[end]} />
      ) : (
        <CardLine key={arrow.id} id={arrow[end]} hint={arrowName(arrow.kind, t)} />
      ),
    );
  const gateLines = (gates: typeof card.opens, verb: string): ReactNode[] =>
    gates.map((gate) => (
      <RecordLine
        key={`${gate.collection}:${gate.id}:${gate.inverted}`}
        {...gate}
        hint={`${t(COLLECTIONS[gate.collection].one).toLowerCase()}, ${verb}`}
      />
    ));
  const key = pinKeys(game, plan).get(id) ?? '';
  const realises = [...plan.ideas].filter(([, { realised_by }]) => realised_by?.includes(key));
  const above = Array.from({ length: event.kind === 'line' ? (event.index ?? 0) : 0 }, (_, i) =>
    eventId('line', event.record, i),
  );

  return (
    <>
      <header className="part">
        <p className="muted small">{[face.tag, face.corner].filter(Boolean).join(' · ')}</p>
        <div className="line">
          <h2 className="grow">{face.title}</h2>
          <RecordLink at={sourceOf(event)} />
        </div>
        {card.stage !== null && <p className="muted small">{stageReason(game, card, t)}</p>}
        {canWrite && <FollowButtons id={id} />}
        <Outlet name="cardDetails" props={{ cardId: id }} />
      </header>
      <Part title={t('When', 'Quand')}>
        {needs.filter((need) => !foldedBy.has(need)).map(needLine)}
        {needs.length === 0 && <p className="muted">{t('No condition.', 'Sans condition.')}</p>}
        {foldedBy.size > 0 && (
          <details>
            <summary className="muted small">
              {t.count(
                foldedBy.size,
                ['already required earlier', 'already required earlier'],
                ['déjà exigée plus tôt', 'déjà exigées plus tôt'],
              )}
            </summary>
            {needs.filter((need) => foldedBy.has(need)).map(needLine)}
          </details>
        )}
        {into.length > 0 && <p className="muted small">{t('It comes after:', 'Cela vient après :')}</p>}
        {arrowLines(into, 'from')}
      </Part>
      <Part title={t('Where', 'Où')}>
        {event.rooms.slice(0, 12).map((room) => (
          <RecordLine key={room} collection="rooms" id={room} />
        ))}
        {!event.confined && whereOf(game, event, t) && <p>{whereOf(game, { ...event, rooms: [] }, t)}</p>}
      </Part>
      <Part title={t('Who', 'Qui')}>
        {event.characters.map((character) => (
          <RecordLine key={character} collection="characters" id={character} />
        ))}
      </Part>
      <Part title={t('What the player sees', 'Ce que voit le joueur')}>
        {event.scene && <RecordLine collection="story_scenes" id={event.scene} />}
        {event.scene && <Lines lines={scriptOf(game, event.scene, t)} />}
      </Part>
      <Part title={t('What changes', 'Ce qui change')}>
        {written.map((change) => (
          <RuleLine key={change.at.join()} at={change.at} isReward={isReward(change)}>
            {changeSentence(game, change, t)}
          </RuleLine>
        ))}
        {event.changes
          .filter(({ implicit, effect }) => implicit && parseAddress(effect.address)?.access === 'counter')
          .map(({ effect }) => (
            <p key={effect.address} className="muted">
              {addressName(game, effect.address, t)} +1
            </p>
          ))}
      </Part>
      <Part title={t('What it enables', 'Ce que ça rend possible')}>
        {arrowLines(outOf, 'to')}
        {gateLines(card.opens, t('opens', 's’ouvre'))}
        {gateLines(card.closes, t('closes', 'se ferme'))}
      </Part>
      <Part title={t('What blocks it', 'Ce qui l’empêche')}>
        {card.blockedBy.map((blocker) => (
          <CardLine key={blocker.id} id={blocker.id} />
        ))}
      </Part>
      <Part title={t('Scope', 'Portée')}>
        {addresses.map((text) => {
          const address = parseAddress(text);
          return (
            address && (
              <p key={text}>
                {addressName(game, text, t)} <span className="muted small">{scopeName(game, address, t)}</span>
              </p>
            )
          );
        })}
      </Part>
      <Part title={t('Repetition', 'Répétition')}>
        <p>{repetitionOf(game, event, t)}</p>
      </Part>
      <Part title={t('Lines that take priority', 'Répliques prioritaires')}>
        {above.map((line) => (
          <CardLine key={line} id={line} />
        ))}
      </Part>
      <Part title="Chance">
        {event.rooms
          .filter(
            (room) =>
              event.confined &&
              game.format.world === 'dungeon' &&
              placementOf(game.rooms.get(room) ?? {}).kind !== 'ordinary',
          )
          .map((room) => (
            <RuleLine key={room} at={['rooms', room, 'replaces']}>
              {roomOdds(game, room, t)}. {t('Eligible is not guaranteed.', 'Admissible n’est pas garanti.')}
            </RuleLine>
          ))}
      </Part>
      <Part title={t('It realises', 'Elle réalise')}>
        {realises.map(([idea, { title }]) => (
          <p key={idea}>{title}</p>
        ))}
      </Part>
      <Part title="Notes">
        {(canWrite || pin?.note) && (
          <Prose
            label="Notes"
            value={pin?.note}
            onChange={(note) => write((data, editing) => annotate(data, editing, id, { note }), `${id} note`)}
          />
        )}
        {canWrite && (
          <>
            <Checkbox
              checked={pin?.checked_in_play ?? false}
              onChange={(checked_in_play) => write((data, editing) => annotate(data, editing, id, { checked_in_play }))}
            >
              {t('Checked in play', 'Vérifiée en jeu')}
            </Checkbox>
            <Swatches
              value={pin?.color}
              onChange={(color) => write((data, editing) => annotate(data, editing, id, { color }))}
            />
          </>
        )}
      </Part>
    </>
  );
}
