import './paths.css';
import { Route } from 'lucide-react';
import { phrase } from '../../src-shared/messages/language';
import { draftDocument } from '../project/documents';
import type { Feature } from '../project/features';
import { LayoutChanges } from './LayoutChanges';
import { LayoutEditor } from './LayoutEditor';
import { LayoutField, RoomThumbnail } from './previews';

export const feature: Feature = {
  tabs: [
    {
      id: 'layout',
      title: phrase('Layout', 'Plan'),
      icon: Route,
      order: 21,
      within: 'data',
      useSource: () => 'draft',
      document: draftDocument,
      View: LayoutEditor,
    },
  ],
  editors: { layout: LayoutField },
  outlets: { recordThumbnail: RoomThumbnail, layoutChanges: LayoutChanges },
};
