import '../strings/strings.css';
import { type ReactNode, useMemo, useState } from 'react';
import { languageName } from '../../src-shared/strings/language-name';
import { countWords, type Grouping } from '../../src-shared/strings/word-counts';
import { useLanguages, useWording } from '../data/edit';
import { Dialog } from '../ui/Dialog';
import { Segmented } from '../ui/inputs';

const SHOWN = 200;

export function WordCountDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data, schemas, t } = useWording();
  const languages = useLanguages();
  const [grouping, setGrouping] = useState<Grouping>('characters');
  const counts = useMemo(() => countWords({ data, schemas, languages }), [data, schemas, languages]);
  const cells = (words: readonly number[]): ReactNode =>
    counts.languages.map((language, rank) => <td key={language}>{words[rank]?.toLocaleString(t.language)}</td>);
  const rows = counts[grouping];
  return (
    <Dialog wide title={t('Word counts', 'Nombre de mots')} onClose={onClose}>
      <div className="row">
        <Segmented<Grouping>
          label={t('Count by', 'Compter par')}
          value={grouping}
          options={[
            { value: 'characters', label: t('Character', 'Personnage') },
            { value: 'scenes', label: t('Scene', 'Scène') },
            { value: 'quests', label: t('Quest', 'Quête') },
          ]}
          onChange={setGrouping}
        />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div className="text-rows scroll" tabIndex={0}>
        <table className="counts">
          <thead>
            <tr>
              <td />
              {counts.languages.map((language) => (
                <th key={language} scope="col">
                  {languageName(language, t)}
                </th>
              ))}
            </tr>
            <tr>
              <th scope="row">{t('The whole game', 'Tout le jeu')}</th>
              {cells(counts.total)}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, SHOWN).map(({ id, name, words }) => (
              <tr key={id}>
                <th scope="row">{name || t('No speaker', 'Sans personnage')}</th>
                {cells(words)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > SHOWN && (
        <p className="muted small">
          {t(`The ${SHOWN} longest of ${rows.length}.`, `Les ${SHOWN} plus longs sur ${rows.length}.`)}
        </p>
      )}
    </Dialog>
  );
}
