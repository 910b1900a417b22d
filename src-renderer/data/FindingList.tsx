import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type JsonObject, own } from '../../src-shared/change/json';
import type { Path } from '../../src-shared/change/path';
import { schemasOf } from '../../src-shared/data/draft/schemas';
import type { Finding } from '../../src-shared/data/finding';
import { formatOf } from '../../src-shared/data/format';
import { isCollection } from '../../src-shared/data/record-fields';
import { placeWords } from '../../src-shared/data/words';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { openRecord } from '../project/route';
import { currentSchemas, usePublishedSchemas } from '../project/session';

const MAX_LISTED = 200;

/** A finding of the data, or one of the game's files, which has `at` in the place of a path. */
export type Problem = Pick<Finding, 'level' | 'words'> & { readonly path?: Path; readonly at?: string };

/** Opens the data manager on the field at a path. */
export function openPath([section = '', ...rest]: Path): void {
  const name = String(section);
  const holdsRecords = isCollection(
    name,
    own(draftDocument.value, name),
    currentSchemas(),
    formatOf(draftDocument.value),
  );
  if (holdsRecords && typeof rest[0] === 'string') openRecord(name, rest[0], rest.slice(1));
  else openRecord(name, undefined, rest);
}

/** With `onOpen`, a click lands on the field, then calls it. */
export function FindingList({
  data,
  findings,
  onOpen,
}: {
  data: JsonObject;
  findings: readonly Problem[];
  onOpen?: () => void;
}): ReactNode {
  const t = useT();
  const wording = { data, schemas: schemasOf(data, usePublishedSchemas()), t };
  return (
    <ul className="plain-list">
      {[...findings.slice(0, MAX_LISTED).entries()].map(([rank, found]) => {
        const [{ path }, isError] = [found, found.level === 'error'];
        const content = (
          <>
            {isError ? (
              <CircleAlert aria-label={t('Error', 'Erreur')} />
            ) : (
              <TriangleAlert aria-label={t('Warning', 'Avertissement')} />
            )}
            <span className="grow">
              <strong>{path ? placeWords(wording, path).join(' › ') : found.at}</strong>
              {t(': ', ' : ')}
              {t(found.words)}
            </span>
          </>
        );
        const open = (): void => {
          onOpen?.();
          if (path) openPath(path);
        };
        return (
          <li key={rank} data-tone={isError ? 'danger' : 'warning'}>
            {onOpen && path ? (
              <button type="button" className="list-item finding" onClick={open}>
                {content}
              </button>
            ) : (
              <div className={onOpen ? 'list-item finding' : 'row finding'}>{content}</div>
            )}
          </li>
        );
      })}
      {findings.length > MAX_LISTED && (
        <li className="list-item muted">
          {t(`And ${findings.length - MAX_LISTED} more.`, `Et ${findings.length - MAX_LISTED} de plus.`)}
        </li>
      )}
    </ul>
  );
}
