import type { ReactNode } from 'react';
import type { Mention } from '../../src-shared/levels/api';
import { useT } from '../project/preferences';
import { Badge } from '../ui/Notice';

const MOST_LISTED = 100;

/** The nodes and the calls that name a record. */
export function GameUses({ mentions }: { mentions: readonly Mention[] }): ReactNode {
  const t = useT();
  if (mentions.length === 0) return null;
  const [title, more] = [t('In the game', 'Dans le jeu'), mentions.length - MOST_LISTED];
  return (
    <section className="stack" aria-label={title}>
      <h3>{title}</h3>
      <ul className="plain-list">
        {[...mentions.slice(0, MOST_LISTED).entries()].map(([rank, { file, line, holder, isNode }]) => (
          <li key={rank} className="list-item">
            <span className="grow">
              {holder} <span className="muted small">{`${file}:${line}`}</span>
            </span>
            <Badge>{isNode ? t('node', 'nœud') : t('code', 'code')}</Badge>
          </li>
        ))}
        {more > 0 && <li className="list-item muted">{t(`And ${more} more.`, `Et ${more} de plus.`)}</li>}
      </ul>
    </section>
  );
}
