import type { ReactNode } from 'react';
import { dotted } from '../../src-shared/change/path';
import type { Link } from '../../src-shared/data/links';
import { placeWords } from '../../src-shared/data/words';
import { Badge } from '../ui/Notice';
import { useWording } from './edit';
import { openPath } from './FindingList';

const MAX_LISTED = 100;

export type Use = Pick<Link, 'path'> & Partial<Link>;

export function UseList({ uses, onOpen }: { uses: readonly Use[]; onOpen?: () => void }): ReactNode {
  const wording = useWording();
  const { t } = wording;
  return (
    <ul className="plain-list">
      {uses.slice(0, MAX_LISTED).map(({ path, how, address }) => {
        const [section, name, ...field] = placeWords(wording, address ? path.slice(0, -1) : path);
        const open = (): void => {
          onOpen?.();
          openPath(path);
        };
        return (
          <li key={dotted(path)}>
            <button type="button" className="list-item" title={dotted(path)} onClick={open}>
              <span className="grow">
                {name} <span className="muted small">{[section, ...field].join(' › ')}</span>
              </span>
              {address && (
                <Badge tone={how === 'write' ? 'violet' : 'teal'}>
                  {how === 'write' ? t('writes', 'écrit') : t('reads', 'lit')}
                </Badge>
              )}
            </button>
          </li>
        );
      })}
      {uses.length > MAX_LISTED && (
        <li className="list-item muted">
          {t(`And ${uses.length - MAX_LISTED} more.`, `Et ${uses.length - MAX_LISTED} de plus.`)}
        </li>
      )}
    </ul>
  );
}
