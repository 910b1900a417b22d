import type { ReactNode } from 'react';
import type { Link } from '../../src-shared/data/links';
import { useT } from '../project/preferences';
import { Notice } from '../ui/Notice';
import { UseList } from './UseList';

/** Only the author knows whether a bare "add 1" still means what it did, once a journal's entries have moved. */
export function UnrenumberedUses({ uses }: { uses: readonly Link[] }): ReactNode {
  const t = useT();
  return (
    uses.length > 0 && (
      <>
        <Notice tone="warning">
          {t(
            'These rules add to the quest’s stage, or calculate with it, so they cannot be renumbered. Check that they still lead to the right entry of the journal.',
            'Ces règles ajoutent à l’étape de la quête, ou calculent avec elle : impossible de les renuméroter. Vérifiez qu’elles mènent toujours à la bonne entrée du journal.',
          )}
        </Notice>
        <UseList uses={uses} />
      </>
    )
  );
}
