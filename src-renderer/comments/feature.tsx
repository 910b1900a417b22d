import './comments.css';
import type { ReactNode } from 'react';
import type { Feature } from '../project/features';
import { useReadOnly } from '../project/session';
import { ReceivedComments } from './ReceivedComments';
import { ReviewerComments } from './ReviewerComments';

function Comments(): ReactNode {
  return useReadOnly() ? <ReviewerComments /> : <ReceivedComments />;
}

export const feature: Feature = { outlets: { topBar: Comments } };
