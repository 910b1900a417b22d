import { ArrowUpRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { splitTags } from '../../../src-shared/audio/bank';
import { settingOfUse } from '../../../src-shared/audio/clip-uses';
import { ownerWords } from '../../../src-shared/audio/coverage';
import type { Row } from '../../../src-shared/audio/rows';
import { eventWords, KIND_WORDS, modeWords } from '../../../src-shared/audio/words';
import { dotted, getAt, type Path } from '../../../src-shared/change/path';
import { textIn, withText } from '../../../src-shared/data/names';
import { setDraftValue, useCanEdit, useWording } from '../../data/edit';
import { openRecord } from '../../project/route';
import { useProjectContext } from '../../project/session';
import { IconButton } from '../../ui/Button';
import { openClip, openSetting } from '../routes';
import { ClipSound } from './ClipSound';

const MAX_LISTED = 100;

function Labels({ row: { key, tags } }: { row: Row }): ReactNode {
  const { data, t } = useWording();
  const [typed, setTyped] = useState<string>();
  const name = getAt(data, ['audio_clips', key, 'name']);
  return (
    <div className="clip-labels">
      <label>
        <span className="muted">{t('Name', 'Nom')}</span>
        <input
          className="input"
          value={textIn(name, t.language)}
          onChange={({ target }) =>
            setDraftValue(['audio_clips', key, 'name'], withText(name, t.language, target.value), { typing: true })
          }
        />
      </label>
      <label>
        <span className="muted">{t('Tags', 'Étiquettes')}</span>
        <input
          className="input"
          placeholder={t('Separated by commas', 'Séparées par des virgules')}
          value={typed !== undefined && splitTags(typed).join() === tags.join() ? typed : tags.join(', ')}
          onBlur={() => setTyped(undefined)}
          onChange={({ target }) => {
            setTyped(target.value);
            setDraftValue(['audio_clips', key, 'tags'], splitTags(target.value), { typing: true });
          }}
        />
      </label>
    </div>
  );
}

function Use({ path }: { path: Path }): ReactNode {
  const [{ data, t }, { contract }] = [useWording(), useProjectContext()];
  const isVariant = path.at(-3) === 'variants';
  const setting = settingOfUse(path);
  const channel = (['music', 'ambience'] as const).find((name) => name === setting.at(-1));
  return (
    <li>
      <button type="button" className="list-item" title={dotted(setting)} onClick={() => openSetting(setting)}>
        <span className="grow">
          {isVariant ? eventWords(contract, String(setting.at(-1)), t) : channel && t(KIND_WORDS[channel])}{' '}
          <span className="muted small">
            · {ownerWords(data, setting, t)}
            {getAt(data, [...setting, 'mode']) === 'silent' && ` (${modeWords('silent', t)})`}
          </span>
        </span>
      </button>
    </li>
  );
}

export function ClipDetail({ row, rows }: { row: Row; rows: readonly Row[] }): ReactNode {
  const [{ t }, canEdit] = [useWording(), useCanEdit()];
  const { id, name, path, uses, inGame } = row;
  const others = new Set(row.twins.filter((twin) => twin !== id).slice(0, MAX_LISTED));
  return (
    <div className="stack loose">
      <header>
        <div className="row">
          <h2 className="grow truncate">{name}</h2>
          {id !== undefined && (
            <IconButton
              icon={ArrowUpRight}
              label={t('Open the record', 'Ouvrir la fiche')}
              onClick={() => openRecord('audio_clips', id)}
            />
          )}
        </div>
        <code className="muted">{path}</code>
      </header>
      <ClipSound row={row} rows={rows} />
      {id !== undefined && canEdit && <Labels row={row} />}
      {others.size > 0 && (
        <section>
          <h3>{t('Same content as', 'Même contenu que')}</h3>
          {rows
            .filter(({ key }) => others.has(key))
            .map((twin) => (
              <button key={twin.key} type="button" className="list-item" onClick={() => openClip(twin.key)}>
                {twin.name}
              </button>
            ))}
        </section>
      )}
      {id !== undefined && (
        <section className="stack">
          <h3>{t('Used by', 'Employé par')}</h3>
          {uses.length + inGame.length === 0 && (
            <p className="muted">
              {t(
                'Nothing yet. Assign it under Sounds, or in the form of an enemy, a weapon, a room or a scene.',
                'Rien encore. Affectez-le sous Sons, ou dans la fiche d’un ennemi, d’une arme, d’une salle ou d’une scène.',
              )}
            </p>
          )}
          <ul className="plain-list">
            {uses.slice(0, MAX_LISTED).map((use) => (
              <Use key={dotted(use.path)} path={use.path} />
            ))}
            {inGame.slice(0, MAX_LISTED).map(({ file, line }) => (
              <li key={`${file}:${line}`} className="list-item">
                <code className="grow truncate" title={file}>{`${file}:${line}`}</code>
                <span className="muted small">{t('in the game', 'dans le jeu')}</span>
              </li>
            ))}
          </ul>
          {uses.length > MAX_LISTED && (
            <p className="muted">
              {t(`And ${uses.length - MAX_LISTED} more.`, `Et ${uses.length - MAX_LISTED} de plus.`)}
            </p>
          )}
        </section>
      )}
    </div>
  );
}
