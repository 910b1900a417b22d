import { type ReactNode, useEffect, useState } from 'react';
import { isCollectionName } from '../../src-shared/data/collections';
import type { TableSource } from '../../src-shared/project/config';
import { adoptTables, type Offer, type OfferedTable, offerTables } from '../../src-shared/tables/api';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import { Dialog, showDialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { useAttempt } from '../ui/use-attempt';
import { type Decision, OfferedRow } from './OfferedRow';
import './tables.css';

const placeOf = ({ file, under }: TableSource): string => JSON.stringify([file, under]);

interface AdoptDialogProps {
  readonly folder: string;
  /** Whether the folder is no project yet, and becomes one even with no table. */
  readonly isNew: boolean;
  onAdopted(): unknown;
  onClose(): void;
}

function AdoptDialog({ folder, isNew, onAdopted, onClose }: AdoptDialogProps): ReactNode {
  const t = useT();
  const [offer, setOffer] = useState<Offer>();
  const [ids, setIds] = useState<TableSource[]>([]);
  const [decisions, setDecisions] = useState<ReadonlyMap<string, Decision>>(new Map());
  const { busy, attempt, status } = useAttempt(t('Reading the game’s files…', 'Lecture des fichiers du jeu…'));
  useEffect(() => {
    let isLatest = true;
    attempt(() => call(offerTables, { folder, ids }).then((found) => isLatest && setOffer(found)));
    return () => {
      isLatest = false;
    };
  }, [attempt, folder, ids]);
  const tables = offer?.tables ?? [];
  const decisionOn = (table: OfferedTable): Decision =>
    decisions.get(placeOf(table)) ?? { isTaken: true, name: table.name, ignored: [] };
  const decide = (some: readonly OfferedTable[], change: Partial<Decision>): void =>
    setDecisions(
      new Map([...decisions, ...some.map((table) => [placeOf(table), { ...decisionOn(table), ...change }] as const)]),
    );
  const taken = tables.filter((table) => decisionOn(table).isTaken);
  const nameOf = (collection: string): string | undefined => {
    const target = tables.find(({ name }) => name === collection);
    return target ? (decisionOn(target).isTaken ? decisionOn(target).name : undefined) : collection;
  };
  const run = (): void =>
    attempt(async () => {
      const choices = taken.map((table) => {
        const [{ file, under, id }, { name, ignored }] = [table, decisionOn(table)];
        return { name: name.trim(), file, under, id, ignored: [...ignored] };
      });
      await call(adoptTables, { folder, choices });
      await onAdopted();
      onClose();
    });
  const label =
    taken.length === 0 && isNew
      ? t('Start with no table', 'Commencer sans table')
      : `${t('Use', 'Utiliser')} ${t.count(taken.length, ['table', 'tables'], ['table', 'tables'])}`;
  // Under such a name, a table of another shape would be full of errors.
  const ours = taken
    .map((table) => decisionOn(table).name.trim())
    .find((name, rank) => isCollectionName(name) && name !== taken[rank]?.name);
  const isIncomplete =
    ours !== undefined || (taken.length === 0 && !isNew) || taken.some((table) => decisionOn(table).name.trim() === '');
  return (
    <Dialog
      wide
      title={t('The tables of your game', 'Les tables de votre jeu')}
      onClose={onClose}
      submit={{ label, disabled: busy || !offer || isIncomplete, run }}
    >
      <p className="muted">
        {t(
          'Each stays in its own file, where your game’s code reads it. These files change only when you publish.',
          'Chacune reste dans son fichier, où le code de votre jeu la lit. Ces fichiers ne changent que lorsque vous publiez.',
        )}
      </p>
      {offer && tables.length === 0 && (
        <p>
          {t(
            `There is no ${isNew ? '' : 'other '}JSON table in ${folder}. A table is a list of records, or an object of them by id.`,
            `Il n’y a pas ${isNew ? 'de' : 'd’autre'} table JSON dans ${folder}. Une table est une liste de fiches, ou un objet qui les range par identifiant.`,
          )}
        </p>
      )}
      {tables.length > 0 && (
        <table className="offer">
          <thead>
            <tr>
              <th>
                <input
                  type="checkbox"
                  aria-label={t('Every table', 'Toutes les tables')}
                  checked={taken.length === tables.length}
                  onChange={({ target }) => decide(tables, { isTaken: target.checked })}
                />
              </th>
              <th>{t('Collection', 'Collection')}</th>
              <th className="offer-count">{t('Records', 'Fiches')}</th>
              <th>{t('Ids', 'Identifiants')}</th>
              <th>{t('Likely references', 'Références probables')}</th>
            </tr>
          </thead>
          <tbody>
            {tables.map((table) => (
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
      )}
      {offer?.unread.map((why) => (
        <Notice key={why.en} tone="warning">
          {t('Left out:', 'Laissé de côté :')} {t(why)}
        </Notice>
      ))}
      <div className="offer-status">
        {ours === undefined ? (
          status
        ) : (
          <Notice tone="danger">
            {t(
              `Hatchery has its own “${ours}”. Choose another name.`,
              `Hatchery a déjà ses « ${ours} ». Choisissez un autre nom.`,
            )}
          </Notice>
        )}
      </div>
    </Dialog>
  );
}

export function askToAdopt(options: Omit<AdoptDialogProps, 'onClose'>): void {
  showDialog((close) => <AdoptDialog {...options} onClose={close} />);
}
