import { Plus } from 'lucide-react';
import { type ReactNode, useDeferredValue } from 'react';
import type { JsonObject } from '../../../src-shared/change/json';
import { getAt } from '../../../src-shared/change/path';
import { nameOf } from '../../../src-shared/data/names';
import { linkScenes } from '../../../src-shared/narrative/scenes/link-scenes';
import { useCanEdit } from '../../data/edit';
import { ReferencePicker } from '../../data/form/ReferencePicker';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { openRecord } from '../../project/route';
import { useDraftGame } from '../../project/session';
import { toastFailure } from '../../ui/toast';
import { SceneDiagram } from './SceneDiagram';

const open = (scene: string): void => openRecord('story_scenes', scene);

function linked(data: JsonObject, from: string, to: string): JsonObject {
  try {
    return linkScenes(data, from, to, (scene) => getAt(data, ['story_scenes', scene, 'name']) ?? scene);
  } catch (error) {
    toastFailure(error);
    return data;
  }
}

/** The data manager's graph of scenes, where they are opened, created and linked. */
export function DraftScenes({ ids, openId }: { ids: readonly string[]; openId: string | undefined }): ReactNode {
  const t = useT();
  const game = useDeferredValue(useDraftGame());
  const canEdit = useCanEdit();
  const leadOn = (from: string): ReactNode => {
    const name = nameOf(game.data, 'story_scenes', from, t.language);
    const label = t(`“${name}” leads to…`, `« ${name} » mène à…`);
    return (
      <ReferencePicker
        collection="story_scenes"
        label={label}
        trigger={
          <button type="button" className="beat-after" aria-label={label} title={label}>
            <Plus aria-hidden />
          </button>
        }
        write={(data, to) => (to === undefined ? data : linked(data, from, to))}
        onCreated={(scene) => openRecord('story_scenes', scene, ['steps'])}
      />
    );
  };
  return (
    <SceneDiagram
      game={game}
      around={openId ?? (ids.length < game.story_scenes.size ? ids[0] : undefined)}
      openId={openId}
      kept={new Set(ids)}
      onOpen={open}
      onShow={open}
      onLink={canEdit ? (from, to) => void draftDocument.edit((data) => linked(data, from, to)) : undefined}
      tools={canEdit ? leadOn : undefined}
    />
  );
}
