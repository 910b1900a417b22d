import type { ReactNode } from 'react';
import type { Path } from '../../src-shared/change/path';
import type { Link } from '../../src-shared/data/links';
import { useT } from '../project/preferences';
import { Notice } from '../ui/Notice';
import { type Use, UseList } from './UseList';

function WarnedUses({ uses, children }: { uses: readonly Use[]; children: string }): ReactNode {
  return (
    uses.length > 0 && (
      <>
        <Notice tone="warning">{children}</Notice>
        <UseList uses={uses} />
      </>
    )
  );
}

/** Only the author knows whether a bare "add 1" still means what it did, once a journal's entries have moved. */
export function UnrenumberedUses({ uses }: { uses: readonly Link[] }): ReactNode {
  const t = useT();
  return (
    <WarnedUses uses={uses}>
      {t(
        'These rules add to the quest’s stage, or calculate with it, so they cannot be renumbered. Check that they still lead to the right entry of the journal.',
        'Ces règles ajoutent à l’étape de la quête, ou calculent avec elle : impossible de les renuméroter. Vérifiez qu’elles mènent toujours à la bonne entrée du journal.',
      )}
    </WarnedUses>
  );
}

/** The rules that could not follow their entry when a journal was written whole, or only by a guess. */
export function RulesToCheck({ rules }: { rules: readonly Path[] }): ReactNode {
  const t = useT();
  return (
    <WarnedUses uses={rules.map((path) => ({ path }))}>
      {t(
        'The journal’s entries have moved. Check that these rules still mean the right one.',
        'Les entrées du journal ont bougé. Vérifiez que ces règles désignent toujours la bonne.',
      )}
    </WarnedUses>
  );
}
