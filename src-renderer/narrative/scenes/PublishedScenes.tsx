import type { ReactNode } from 'react';
import { nameOf } from '../../../src-shared/data/names';
import { SCENES } from '../../../src-shared/narrative/read-plan';
import { navigate, recordRoute } from '../../project/route';
import { filterOptions } from '../../ui/Picker';
import { useOnScreen } from '../on-screen';
import { openStory, useView } from '../view-state';
import { SceneDiagram } from './SceneDiagram';

/** The workshop's graph of scenes. A click goes on to the same graph in the data manager, where the draft is edited. */
export function PublishedScenes({ around, isAlone }: { around: string; isAlone: boolean }): ReactNode {
  const { game, t } = useOnScreen();
  const query = useView(({ filter }) => filter.query);
  const scenes = [...game.story_scenes.keys()].map((id) => ({
    id,
    label: nameOf(game.data, 'story_scenes', id, t.language),
  }));
  return (
    <SceneDiagram
      game={game}
      kept={new Set(filterOptions(scenes, query).map(({ id }) => id))}
      around={around}
      isAlone={isAlone}
      onOpen={(scene) => navigate({ ...recordRoute('story_scenes', scene), query: { view: 'overview' } })}
      onShow={(id) => openStory({ ...SCENES, id })}
    />
  );
}
