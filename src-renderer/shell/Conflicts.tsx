import type { ReactNode } from 'react';
import { ConflictDialog } from '../data/ConflictDialog';
import { DOCUMENTS } from '../project/documents';
import { useT } from '../project/preferences';
import type { SyncedDocument } from '../project/synced-document';

function DocumentConflicts({ document }: { document: SyncedDocument }): ReactNode {
  const t = useT();
  const conflicts = document.use((state) => state.conflicts);
  return (
    conflicts.length > 0 && (
      <ConflictDialog
        title={t('Changed elsewhere too', 'Modifié ailleurs aussi')}
        sides={[t('Mine', 'La mienne'), t('Theirs', 'La leur')]}
        data={document.value}
        conflicts={conflicts}
        onSettle={(takesTheirs) => document.resolve(({ path }) => (takesTheirs(path) ? 'theirs' : 'ours'))}
      />
    )
  );
}

export function Conflicts(): ReactNode {
  return DOCUMENTS.map((document) => <DocumentConflicts key={document.name} document={document} />);
}
