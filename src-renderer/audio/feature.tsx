import './audio.css';
import { AudioLines, Plus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { phrase } from '../../src-shared/messages/language';
import { useCanEdit } from '../data/edit';
import { useActions } from '../project/actions';
import { draftDocument } from '../project/documents';
import type { Feature } from '../project/features';
import { useT } from '../project/preferences';
import { navigate } from '../project/route';
import { AudioView, folderActions, PAGES } from './AudioView';
import { DropZones } from './adding';
import { AudioEditor, AudioStepEditor, SoundsEditor } from './assign/editors';
import { SoundsPage } from './assign/SoundsPage';
import { followCatalogue } from './catalogue';
import { ClipRecordPanel } from './clips/ClipSound';
import { editEvent } from './events/EventDialog';
import { PlaytestSoundButton } from './PlaytestSoundButton';

function Background(): ReactNode {
  const [t, canEdit] = [useT(), useCanEdit()];
  useEffect(followCatalogue, []);
  useActions([
    ...PAGES.map(({ id, title }) => ({
      label: t(`Audio: ${title.en}`, `Audio : ${title.fr}`),
      icon: AudioLines,
      run: () => navigate({ tab: 'audio', path: [id] }),
    })),
    ...(canEdit
      ? [
          ...folderActions(t).flat(),
          { label: t('Add a sound event…', 'Ajouter un événement sonore…'), icon: Plus, run: () => editEvent() },
        ]
      : []),
  ]);
  return canEdit && <DropZones />;
}

export const feature: Feature = {
  tabs: [
    {
      id: 'audio',
      title: phrase('Audio', 'Audio'),
      icon: AudioLines,
      order: 30,
      useSource: () => 'draft',
      document: draftDocument,
      View: AudioView,
    },
  ],
  editors: { sounds: SoundsEditor, audio: AudioEditor, 'audio-step': AudioStepEditor },
  sections: { audio_defaults: SoundsPage },
  outlets: { background: Background, topBar: PlaytestSoundButton, recordPanel: ClipRecordPanel },
};
