import { BetweenHorizontalStart, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { BoardArrow } from '../../../src-shared/narrative/board/board';
import { remove, withFields } from '../../../src-shared/narrative/writing/edits';
import { useT } from '../../project/preferences';
import { IconButton } from '../../ui/Button';
import { newIdeaOn } from '../ideas';
import { useCanWrite, write } from '../on-screen';
import { CardLine, Prose } from './parts';

/** A link that the author drew, seen from one of its ends. */
export function LinkLine({ arrow: { id, reason }, other }: { arrow: BoardArrow; other: string }): ReactNode {
  const t = useT();
  const canWrite = useCanWrite();
  return (
    <div>
      <CardLine id={other}>
        {canWrite && (
          <IconButton
            icon={BetweenHorizontalStart}
            label={t('Insert an idea between them', 'Insérer une idée entre les deux')}
            onClick={() => newIdeaOn(id)}
          />
        )}
        {canWrite && (
          <IconButton
            icon={X}
            label={t('Remove the link', 'Retirer le lien')}
            onClick={() => write((data, editing) => remove(data, editing, [id]))}
          />
        )}
      </CardLine>
      <Prose
        className="quiet small"
        label={t('Reason for the link', 'Raison du lien')}
        placeholder={t('Why? (optional)', 'Pourquoi ? (facultatif)')}
        value={reason}
        onChange={(text) => write((data) => withFields(data, ['links', id], { reason: text }), `${id} reason`)}
      />
    </div>
  );
}
