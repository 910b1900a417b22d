import { Workflow } from 'lucide-react';
import { phrase } from '../../src-shared/messages/language';
import { planDocument } from '../project/documents';
import type { Feature } from '../project/features';
import { Workshop } from './Workshop';

export const feature: Feature = {
  tabs: [
    {
      id: 'workshop',
      title: phrase('Workshop', 'Atelier'),
      icon: Workflow,
      order: 10,
      useSource: () => 'published',
      document: planDocument,
      View: Workshop,
    },
  ],
};
