import { Command } from 'cmdk';
import { Link2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type SearchHit, searchDraft, searchMaster } from '../../src-shared/data/api';
import { nameOf } from '../../src-shared/data/names';
import { scanner, search } from '../../src-shared/data/search-text';
import { sectionName } from '../../src-shared/data/words';
import { type Action, currentActions, keysLabel } from '../project/actions';
import { routeInLink } from '../project/copy-link';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { openRecord } from '../project/route';
import { useDraftData, useProjectContext, useReadOnly } from '../project/session';
import { call } from '../project/transport';
import { Dialog, showDialog } from '../ui/Dialog';
import { filterOptions } from '../ui/Picker';

async function findRecords(query: string, readOnly: boolean): Promise<SearchHit[]> {
  if (query.trim() === '') return [];
  await draftDocument.sync();
  // A static site has no index to ask.
  return call(readOnly ? searchMaster : searchDraft, { query }).catch(() =>
    search(draftDocument.value, query, scanner(draftDocument.value)),
  );
}

function Palette({ actions, onClose }: { actions: readonly Action[]; onClose(): void }): ReactNode {
  const t = useT();
  const [data, readOnly, { schemas }] = [useDraftData(), useReadOnly(), useProjectContext()];
  const [query, setQuery] = useState('');
  const [found, setFound] = useState<{ query: string; hits: readonly SearchHit[] }>({ query: '', hits: [] });
  const [selected, setSelected] = useState('');
  useEffect(() => {
    let isLatest = true;
    void findRecords(query, readOnly).then((hits) => isLatest && setFound({ query, hits }));
    return () => {
      isLatest = false;
    };
  }, [query, readOnly]);
  const link = routeInLink(query);
  const matching: readonly Action[] =
    link === undefined
      ? filterOptions(actions, query)
      : [{ label: t('Open this link', 'Ouvrir ce lien'), icon: Link2, run: () => location.assign(link) }];
  const values = [
    ...matching.map(({ label }) => label),
    ...found.hits.map(({ collection, id }) => `${collection}:${id}`),
  ];
  const then = (run: () => void) => (): void => {
    onClose();
    // After the dialog has let go of the focus.
    setTimeout(run);
  };
  return (
    <Dialog title={t('Search and commands', 'Recherche et commandes')} onClose={onClose}>
      <Command
        className="palette"
        shouldFilter={false}
        label={t('Search and commands', 'Recherche et commandes')}
        value={values.includes(selected) ? selected : (values[0] ?? '')}
        onValueChange={setSelected}
      >
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder={t('A name, a line of dialogue, a command…', 'Un nom, une réplique, une commande…')}
        />
        <Command.List label={t('Results', 'Résultats')}>
          {found.query === query && <Command.Empty>{t('Nothing matches.', 'Rien ne correspond.')}</Command.Empty>}
          {matching.map(({ label, icon: Icon, keys, run }) => (
            <Command.Item key={label} value={label} className="list-item" onSelect={then(run)}>
              {Icon ? <Icon aria-hidden /> : <span className="palette-gap" />}
              <span className="grow truncate">{label}</span>
              {keys && <kbd>{keysLabel(keys)}</kbd>}
            </Command.Item>
          ))}
          {found.hits.map(({ collection, id, excerpt }) => {
            const name = nameOf(data, collection, id, t.language);
            return (
              <Command.Item
                key={`${collection}:${id}`}
                value={`${collection}:${id}`}
                className="list-item"
                onSelect={then(() => openRecord(collection, id))}
              >
                <span className="grow">
                  <span className="palette-line truncate">{name}</span>
                  {excerpt !== name && <span className="palette-line truncate muted small">{excerpt}</span>}
                </span>
                <span className="muted small">{sectionName({ schemas, t }, collection)}</span>
              </Command.Item>
            );
          })}
        </Command.List>
      </Command>
    </Dialog>
  );
}

export function openPalette(): void {
  const all = currentActions().filter(({ run }) => run !== openPalette);
  const actions = all.filter(({ label }, index) => all.findIndex((other) => other.label === label) === index);
  showDialog((close) => <Palette actions={actions} onClose={close} />);
}
