import { withSchemaNeeded } from '../../src-shared/checks/latest-schema';
import { canonicalPlan } from '../../src-shared/narrative/plan';
import { SyncedDocument } from './synced-document';

/** For a reviewer it shows the master, and refuses every edit. */
export const draftDocument: SyncedDocument = new SyncedDocument('draft', withSchemaNeeded);
/** For a reviewer it is empty, unless a static site was made with the plan. */
export const planDocument: SyncedDocument = new SyncedDocument('plan', canonicalPlan);

export const DOCUMENTS: readonly SyncedDocument[] = [draftDocument, planDocument];
