import { AudioLines, FilePlus2, Headphones, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { filterRows, isIn } from '../../../src-shared/audio/rows';
import { KIND_WORDS, STATES, stateWords } from '../../../src-shared/audio/words';
import { KINDS } from '../../../src-shared/project/sound-folders';
import { useCanEdit } from '../../data/edit';
import { useT } from '../../project/preferences';
import { navigate, useRoute } from '../../project/route';
import { useProjectContext } from '../../project/session';
import { Button } from '../../ui/Button';
import { SearchInput, Select } from '../../ui/inputs';
import { Busy, Empty } from '../../ui/Notice';
import { chooseSounds } from '../adding';
import { useCatalogue, useRows } from '../catalogue';
import { ClipDetail } from './ClipDetail';
import { ClipList } from './ClipList';

function NoClips(): ReactNode {
  const [t, canEdit, folder] = [useT(), useCanEdit(), useProjectContext().soundRoot.slice('res://'.length)];
  if (!useCatalogue(({ ready }) => ready))
    return (
      <div className="empty">
        <Busy>{t('Reading the audio folder…', 'Lecture du dossier audio…')}</Busy>
      </div>
    );
  return (
    <Empty
      icon={AudioLines}
      title={t('No sound yet', 'Pas encore de son')}
      actions={
        canEdit && (
          <Button kind="primary" icon={FilePlus2} onClick={() => chooseSounds('sfx')}>
            {t('Add effects…', 'Ajouter des effets…')}
          </Button>
        )
      }
    >
      {canEdit &&
        t(
          `Drop WAV, Ogg or MP3 files on this window, or copy them into ${folder}music, ambience or sfx. They appear here at once.`,
          `Déposez des fichiers WAV, Ogg ou MP3 sur cette fenêtre, ou copiez-les dans ${folder}music, ambience ou sfx. Ils apparaissent aussitôt.`,
        )}
    </Empty>
  );
}

export function ClipsPage(): ReactNode {
  const [t, { path, query }, { soundRoot }] = [useT(), useRoute(), useProjectContext()];
  const [all, listened] = [useRows(), useCatalogue((catalogue) => catalogue.listened)];
  const { text, kind, tag } = query;
  const [selected, state] = [path[1], STATES.find((name) => name === query.state)];
  // A clip stays under "not yet listened to" once heard, or the list would slide away under the arrow keys.
  const heardBefore = useMemo(() => listened, [state, all]);
  const rows = useMemo(
    () => filterRows(all, { text, kind, tag, state }, heardBefore),
    [all, text, kind, tag, state, heardBefore],
  );
  const go = (key: string | undefined, change: typeof query = {}): void =>
    navigate(
      { tab: 'audio', path: key === undefined ? ['clips'] : ['clips', key], query: { ...query, ...change } },
      { replace: true },
    );
  if (all.every((row) => row.path === soundRoot)) return <NoClips />;
  const row = all.find(({ key }) => key === selected);
  const tags = [...new Set(all.flatMap((clip) => clip.tags))].filter(Boolean).sort();
  const choice = (name: string, label: string, any: string, options: { value: string; label: string }[]): ReactNode => (
    <Select
      label={label}
      value={query[name] ?? ''}
      options={[{ value: '', label: any }, ...options]}
      onChange={(value) => go(selected, { [name]: value || undefined })}
    />
  );
  return (
    <div className="audio-split">
      <section className="audio-column" aria-label={t('Catalogue', 'Catalogue')}>
        <div className="toolbar">
          <SearchInput
            className="grow"
            label={t('Search the clips', 'Chercher un clip')}
            value={text ?? ''}
            onChange={(value) => go(selected, { text: value || undefined })}
          />
          {choice(
            'kind',
            t('Kind', 'Type'),
            t('Every kind', 'Tous les types'),
            KINDS.map((value) => ({ value, label: t(KIND_WORDS[value]) })),
          )}
          {choice(
            'tag',
            t('Tag', 'Étiquette'),
            t('Every tag', 'Toutes les étiquettes'),
            tags.map((value) => ({ value, label: value })),
          )}
          {choice(
            'state',
            t('State', 'État'),
            t('Every state', 'Tous les états'),
            STATES.map((value) => ({
              value,
              label: `${stateWords(value, t)} (${all.filter((clip) => isIn(value, clip, listened)).length})`,
            })),
          )}
          <span className="muted small figure">
            {rows.length} / {all.length}
          </span>
        </div>
        {rows.length > 0 ? (
          <ClipList rows={rows} selected={selected} onSelect={({ key }) => go(key)} />
        ) : (
          <Empty
            icon={SearchX}
            title={t('No clip matches', 'Aucun clip ne correspond')}
            actions={<Button onClick={() => navigate({ tab: 'audio' })}>{t('Show all', 'Tout afficher')}</Button>}
          />
        )}
      </section>
      <section className="audio-side scroll" aria-label={t('The selected clip', 'Le clip choisi')}>
        {row ? (
          <ClipDetail key={row.key} row={row} rows={all} />
        ) : (
          <Empty icon={Headphones} title={t('Pick a clip to hear it', 'Choisissez un clip pour l’écouter')}>
            {t(
              '↑ and ↓ play one clip after another, and Space stops. A dot marks what you have not listened to yet.',
              '↑ et ↓ jouent un clip après l’autre, Espace arrête. Un point marque ce que vous n’avez pas encore écouté.',
            )}
          </Empty>
        )}
      </section>
    </div>
  );
}
