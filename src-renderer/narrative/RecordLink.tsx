import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Path } from '../../src-shared/change/path';
import { nameOf } from '../../src-shared/data/names';
import { useT } from '../project/preferences';
import { hrefOf, recordRoute } from '../project/route';
import { useMasterGame } from '../project/session';

/** The ↗ that opens a record, or one of its fields, in the data manager. */
export function RecordLink({
  at: [collection = '', id = '', ...field],
  tabIndex,
}: {
  at: Path;
  tabIndex?: number;
}): ReactNode {
  const t = useT();
  const name = nameOf(useMasterGame().data, String(collection), String(id), t.language);
  const label = t(`Open “${name}” in the data manager`, `Ouvrir « ${name} » dans le gestionnaire`);
  return (
    <a
      className="record-link nodrag no-print"
      href={hrefOf(recordRoute(String(collection), String(id), field))}
      aria-label={label}
      title={label}
      tabIndex={tabIndex}
    >
      <ArrowUpRight aria-hidden />
    </a>
  );
}
