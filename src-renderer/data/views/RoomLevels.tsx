import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { nameOf } from '../../../src-shared/data/names';
import type { Room } from '../../../src-shared/data/schema/dungeon';
import { conditionSentence } from '../../../src-shared/data/sentences';
import { placementOf } from '../../../src-shared/story/placement';
import { Outlet } from '../../project/features';
import { useT } from '../../project/preferences';
import { hrefOf, recordRoute } from '../../project/route';
import { useDraftGame } from '../../project/session';
import { IconButton } from '../../ui/Button';
import { Badge } from '../../ui/Notice';
import { useCanEdit } from '../edit';
import { askToCreate } from '../record-dialogs';

function RoomCard({ id, room, isOpen }: { id: string; room: Room; isOpen: boolean }): ReactNode {
  const t = useT();
  const game = useDraftGame();
  const { kind, chance } = placementOf(room);
  const names = (collection: string, ids: readonly string[] = []): string =>
    [...new Set(ids)]
      .map((each) => {
        const count = ids.filter((other) => other === each).length;
        return `${count > 1 ? `${count} × ` : ''}${nameOf(game.data, collection, each, t.language)}`;
      })
      .join(', ');
  return (
    <a
      className="room-card box"
      href={hrefOf(recordRoute('rooms', id))}
      aria-current={isOpen}
      data-variant={kind !== 'ordinary'}
    >
      <span className="row">
        <Outlet name="recordThumbnail" props={{ collection: 'rooms', id }} />
        <strong className="grow">{nameOf(game.data, 'rooms', id, t.language)}</strong>
        {kind !== 'ordinary' && (
          <Badge tone="violet">
            {new Intl.NumberFormat(t.language, { style: 'percent', maximumFractionDigits: 1 }).format(chance)}
          </Badge>
        )}
      </span>
      {(room.conditions?.length ?? 0) > 0 && (
        <span className="muted small">
          {t('If: ', 'Si : ')}
          {room.conditions?.map((condition) => conditionSentence(game, condition, t)).join(' · ')}
        </span>
      )}
      {[...(room.waves ?? []).entries()].map(([rank, wave]) => (
        <span key={rank} className="small">
          <span className="muted">
            {t('Wave', 'Vague')} {rank + 1}
            {(wave.conditions?.length ?? 0) > 0 && t(' (conditional)', ' (sous condition)')}
            {t(':', ' :')}
          </span>{' '}
          {names('enemies', wave.enemies)}
        </span>
      ))}
      {(room.elements?.length ?? 0) > 0 && (
        <span className="small">
          <span className="muted">{t('With', 'Avec')}</span> {names('room_elements', room.elements)}
        </span>
      )}
    </a>
  );
}

/** The dungeon as the player goes down it: dimensions, their levels, and what may stand at each. */
export function RoomLevels({ ids, openId }: { ids: readonly string[]; openId: string | undefined }): ReactNode {
  const t = useT();
  const [game, canEdit] = [useDraftGame(), useCanEdit()];
  const rooms = ids.flatMap((id) => {
    const room = game.rooms.get(id);
    return room ? [{ id, room, ...placementOf(room) }] : [];
  });
  const ordered = [...game.dimensions].sort(([, a], [, b]) => a.order - b.order).map(([id]) => id);
  return (
    <div className="overview scroll stack loose">
      {[...new Set([...ordered, ...rooms.map(({ dimension }) => dimension)])].map((dimension) => {
        const here = rooms.filter((entry) => entry.dimension === dimension);
        const levels = [...new Set(here.map(({ level }) => level))].sort((a, b) => (a ?? Infinity) - (b ?? Infinity));
        return (
          <section key={dimension ?? ''} className="stack room-dimension">
            <h3>
              {dimension === undefined
                ? t('In every dimension', 'Dans toutes les dimensions')
                : nameOf(game.data, 'dimensions', dimension, t.language)}
            </h3>
            {(levels.length > 0 ? levels : [1]).map((level) => (
              <div key={level ?? 0} className="room-level">
                <span className="muted small">
                  {level === undefined ? t('No level', 'Sans niveau') : `${t('Level', 'Niveau')} ${level}`}
                </span>
                <div className="room-cards">
                  {here
                    .filter((entry) => entry.level === level)
                    .sort((a, b) => Number(a.kind !== 'ordinary') - Number(b.kind !== 'ordinary'))
                    .map(({ id, room }) => (
                      <RoomCard key={id} id={id} room={room} isOpen={id === openId} />
                    ))}
                </div>
                {canEdit && (
                  <IconButton
                    icon={Plus}
                    label={t('New room at this level', 'Nouvelle salle à ce niveau')}
                    onClick={() => askToCreate('rooms', { dimension, level })}
                  />
                )}
              </div>
            ))}
          </section>
        );
      })}
    </div>
  );
}
