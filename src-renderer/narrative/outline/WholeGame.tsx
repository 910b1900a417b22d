import { type ReactNode, useMemo, useRef } from 'react';
import { nameOf } from '../../../src-shared/data/names';
import { questGroups } from '../../../src-shared/narrative/outline/quest-map';
import { layOutRows } from '../../../src-shared/narrative/outline/rows';
import { Outlet } from '../../project/features';
import { useOnScreen } from '../on-screen';
import { openStory } from '../view-state';
import { Diagram, useRoom } from './Diagram';

const QUEST_HEIGHT = 66;

/** Every quest with its verdict, under the quests that open it. */
export function WholeGame(): ReactNode {
  const { game, t } = useOnScreen();
  const frame = useRef<HTMLElement>(null);
  const width = useRoom(frame)?.width;
  const groups = useMemo(
    () =>
      width === undefined
        ? []
        : questGroups(game).map((group) => ({
            ...group,
            drawing: layOutRows(group.quests, group.links, width, () => QUEST_HEIGHT),
          })),
    [game, width],
  );
  const box = (id: string): ReactNode => (
    <button type="button" className="beat" onClick={() => openStory({ collection: 'quests', id })}>
      <strong className="clamp">{nameOf(game.data, 'quests', id, t.language)}</strong>
      <span className="row">
        <Outlet name="questBadge" props={{ questId: id }} />
      </span>
    </button>
  );
  return (
    <section ref={frame} className="outline whole-game scroll" aria-label={t('The whole game', 'Tout le jeu')}>
      {groups.map(({ quests, links, drawing }) => (
        <div key={quests[0]} className={links.length > 0 ? 'quest-group' : 'quest-group alone'}>
          {links.length === 0 && (
            <h3 className="eyebrow">
              {t('These wait for no quest, and open none', 'Ces quêtes n’en attendent ni n’en ouvrent aucune autre')}
            </h3>
          )}
          <Diagram drawing={drawing} links={links} room={{ width: width ?? 0, height: Infinity }} box={box} />
        </div>
      ))}
    </section>
  );
}
