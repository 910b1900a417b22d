import type { ReactNode } from 'react';
import type { OfferedTable } from '../../src-shared/tables/api';
import { useT } from '../project/preferences';

const EXCEPTIONS_SHOWN = 3;

/** What the user has made of one table of the offer. */
export interface Decision {
  readonly isTaken: boolean;
  readonly name: string;
  /** The fields that are no references after all. */
  readonly ignored: readonly string[];
}

interface OfferedRowProps {
  readonly table: OfferedTable;
  readonly decision: Decision;
  /** The name that a collection will have. Undefined for a table that is left out. */
  nameOf(collection: string): string | undefined;
  onDecide(change: Partial<Decision>): void;
  onId(field: string | undefined): void;
}

function Ids({ table, decision, onId }: OfferedRowProps): ReactNode {
  const t = useT();
  const { id, idChoices, isList, firstIds, count, standIns } = table;
  return (
    <>
      {isList ? (
        <select
          className="input"
          aria-label={t(`Id field of ${table.name}`, `Champ d’identifiant de ${table.name}`)}
          disabled={!decision.isTaken}
          value={id ?? ''}
          onChange={({ target }) => onId(target.value || undefined)}
        >
          {[...new Set([...(id === undefined ? [] : [id]), ...idChoices])].map((field) => (
            <option key={field}>{field}</option>
          ))}
          <option value="">{t('None: by place in the list', 'Aucun : par rang dans la liste')}</option>
        </select>
      ) : (
        <p className="offer-line">
          {table.file.includes('*') ? t('The files’ names', 'Les noms des fichiers') : t('The keys', 'Les clés')}
        </p>
      )}
      <p className="muted small truncate">{[...firstIds, ...(count > firstIds.length ? ['…'] : [])].join(', ')}</p>
      {standIns > 0 && (
        <p className="small">
          {t.count(
            standIns,
            ['id is missing or repeated', 'ids are missing or repeated'],
            ['identifiant absent ou répété', 'identifiants absents ou répétés'],
          )}
        </p>
      )}
    </>
  );
}

function References({ table, decision: { isTaken, ignored }, nameOf, onDecide }: OfferedRowProps): ReactNode {
  const t = useT();
  const references = table.references.filter(({ collection }) => nameOf(collection) !== undefined);
  if (table.script) return <p className="offer-line muted">{t('As its script declares', 'Selon son script')}</p>;
  if (references.length === 0) return <p className="offer-line muted">{t('None', 'Aucune')}</p>;
  return references.map(({ field, collection, except }) => (
    <label key={field} className="offer-line">
      <input
        type="checkbox"
        disabled={!isTaken}
        checked={!ignored.includes(field)}
        onChange={({ target }) =>
          onDecide({ ignored: target.checked ? ignored.filter((other) => other !== field) : [...ignored, field] })
        }
      />
      <span>
        {field} → {nameOf(collection)}{' '}
        {except.length > 0 && (
          <span className="muted small">
            {t('except', 'sauf')}{' '}
            {except
              .slice(0, EXCEPTIONS_SHOWN)
              .map((value) => JSON.stringify(value))
              .join(', ')}
            {except.length > EXCEPTIONS_SHOWN && ', …'}
          </span>
        )}
      </span>
    </label>
  ));
}

export function OfferedRow(props: OfferedRowProps): ReactNode {
  const t = useT();
  const { table, decision, onDecide } = props;
  const place = [table.script ?? table.file, ...(table.under ?? [])].join(' › ');
  return (
    <tr className={decision.isTaken ? undefined : 'muted'}>
      <td>
        <span className="offer-line">
          <input
            type="checkbox"
            aria-label={place}
            checked={decision.isTaken}
            onChange={({ target }) => onDecide({ isTaken: target.checked })}
          />
        </span>
      </td>
      <td>
        <input
          className="input"
          aria-label={t(`Name of ${place}`, `Nom de ${place}`)}
          spellCheck={false}
          disabled={!decision.isTaken}
          value={decision.name}
          onChange={({ target }) => onDecide({ name: target.value })}
        />
        <p className="muted small">{place}</p>
        {table.insteadOf && (
          <p className="muted small">
            {t(`Hatchery has its own “${table.insteadOf}”.`, `Hatchery a déjà ses « ${table.insteadOf} ».`)}
          </p>
        )}
      </td>
      <td className="offer-count">
        <p className="offer-line">{table.count.toLocaleString(t.language)}</p>
      </td>
      <td>
        <Ids {...props} />
      </td>
      <td>
        <References {...props} />
      </td>
    </tr>
  );
}
