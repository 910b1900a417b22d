import './review.css';
import { Database } from 'lucide-react';
import { phrase } from '../../src-shared/messages/language';
import { draftDocument } from '../project/documents';
import type { Feature } from '../project/features';
import { DataManager } from './DataManager';
import { PublishBar } from './PublishBar';

export const feature: Feature = {
  tabs: [
    {
      id: 'data',
      title: phrase('Data', 'Données'),
      icon: Database,
      order: 20,
      useSource: () => 'draft',
      document: draftDocument,
      View: DataManager,
    },
  ],
  outlets: { topBar: PublishBar },
};
