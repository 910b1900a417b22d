import { Fragment, type ReactNode, useEffect, useState } from 'react';
import { isCollectionName } from '../../src-shared/data/collections';
import type { TableSource } from '../../src-shared/project/config';
import {
  adoptTables,
  DOUBTS,
  doubtedGroups,
  type Offer,
  type OfferedTable,
  offerTables,
} from '../../src-shared/tables/api';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import { type Decision, OfferedRow } from './OfferedRow';
import type { OfferProps, OfferSection } from './offer-section';

const placeOf = ({ file, under, script }: TableSource): string => JSON.stringify([file, under, script]);

export function useTablesSection({ folder, isNew, attempt }: OfferProps): OfferSection {
  const t = useT();
  const [offer, setOffer] = useState<Offer>();
  const [ids, setIds] = useState<TableSource[]>([]);
  const [decisions, setDecisions] = useState<ReadonlyMap<string, Decision>>(new Map());
  useEffect(() => {
    let isLatest = true;
    attempt(() => call(offerTables, { folder, ids }).then((found) => isLatest && setOffer(found)));
    return () => {
      isLatest = false;
    };
  }, [attempt, folder, ids]);
  const tables = offer?.tables ?? [];
  const decisionOn = (table: OfferedTable): Decision =>
    decisions.get(placeOf(table)) ?? { isTaken: !table.doubt, name: table.name, ignored: [] };
  const decide = (some: readonly OfferedTable[], change: Partial<Decision>): void =>
    setDecisions(
      new Map([...decisions, ...some.map((table) => [placeOf(table), { ...decisionOn(table), ...change }] as const)]),
    );
  const taken = tables.filter((table) => decisionOn(table).isTaken);
  const byName = new Map(tables.map((table) => [table.name, table]));
  const nameOf = (collection: string): string | undefined => {
    const target = byName.get(collection);
    return target ? (decisionOn(target).isTaken ? decisionOn(target).name : undefined) : collection;
  };
  const list = (some: readonly OfferedTable[], label: string): ReactNode => (
    <table className="offer">
      <thead>
        <tr>
          <th>
            <input
              type="checkbox"
              aria-label={label}
              checked={some.every((table) => decisionOn(table).isTaken)}
              onChange={({ target }) => decide(some, { isTaken: target.checked })}
            />
          </th>
          <th>{t('Collection', 'Collection')}</th>
          <th className="offer-count">{t('Records', 'Fiches')}</th>
          <th>{t('Ids', 'Identifiants')}</th>
          <th>{t('Likely references', 'Références probables')}</th>
        </tr>
      </thead>
      <tbody>
        {some.map((table) => (
          <OfferedRow
            key={placeOf(table)}
            table={table}
            decision={decisionOn(table)}
            nameOf={nameOf}
            onDecide={(change) => decide([table], change)}
            onId={(id) => setIds([{ name: table.name, file: table.file, under: table.under, id }, ...ids])}
          />
        ))}
      </tbody>
    </table>
  );
  const plain = tables.filter(({ doubt }) => !doubt);
  const names = taken.map((table) => decisionOn(table).name.trim());
  // Under such a name, a table of another shape would be full of errors.
  const ours = names.find((name, rank) => isCollectionName(name) && name !== taken[rank]?.name);
  return {
    view: (
      <Fragment key="tables">
        {offer && plain.length === 0 && (
          <p>
            {t(
              `There is no ${isNew ? '' : 'other '}table in ${folder}. A table is the resources of one script, a folder of JSON records, or a JSON file that lists some.`,
              `Il n’y a pas ${isNew ? 'de' : 'd’autre'} table dans ${folder}. Une table réunit les ressources d’un script, les fiches JSON d’un dossier, ou celles d’un fichier JSON.`,
            )}
          </p>
        )}
        {plain.length > 0 && list(plain, t('Every table', 'Toutes les tables'))}
        {doubtedGroups(tables).map(([doubt, group]) => (
          <details key={doubt} className="offer-group">
            <summary>
              {t(DOUBTS[doubt])} <span className="muted">({group.length})</span>
            </summary>
            {list(group, t(DOUBTS[doubt]))}
          </details>
        ))}
      </Fragment>
    ),
    chosen: taken.length > 0 ? t.count(taken.length, ['table', 'tables'], ['table', 'tables']) : undefined,
    unread: offer?.unread ?? [],
    isReady: offer !== undefined && !names.includes(''),
    fault:
      ours &&
      t(
        `Hatchery has its own “${ours}”. Choose another name.`,
        `Hatchery a déjà ses « ${ours} ». Choisissez un autre nom.`,
      ),
    take() {
      const choices = taken.map((table) => {
        const { file, under, id, script, except } = table;
        const { name, ignored } = decisionOn(table);
        return { name: name.trim(), file, under, id, script, except, ignored: [...ignored] };
      });
      return call(adoptTables, { folder, choices });
    },
  };
}
