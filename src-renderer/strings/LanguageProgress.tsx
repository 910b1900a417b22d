import './strings.css';
import { Check, Download, Plus, Upload } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { objectOf } from '../../src-shared/change/json';
import { placeWords } from '../../src-shared/data/words';
import { languageCode } from '../../src-shared/strings/api';
import { languageName } from '../../src-shared/strings/language-name';
import { progressOf, stampOf, type TranslatedRow, translatedRows } from '../../src-shared/strings/progress';
import { sourceLanguage } from '../../src-shared/strings/rows';
import { useLanguages, useWording } from '../data/edit';
import { openPath } from '../data/FindingList';
import { useT } from '../project/preferences';
import { useSession } from '../project/session';
import { Button } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { Badge } from '../ui/Notice';
import { toastFailure } from '../ui/toast';
import {
  exportStringsFile,
  importStringsFile,
  loadTranslationSources,
  recordSources,
  useTranslationSources,
} from './exchange';

const OUTDATED_SHOWN = 30;

function Language({ language, rows }: { language: string; rows: readonly TranslatedRow[] }): ReactNode {
  const [wording, languages] = [useWording(), useLanguages()];
  const { t } = wording;
  const name = languageName(language, t);
  const { done, total, outdated } = progressOf(rows);
  const exports = (
    [
      ['.po', 'gettext (.po)'],
      ['.csv', t('Spreadsheet (.csv)', 'Tableur (.csv)')],
    ] as const
  ).map(([extension, label]) => ({
    label,
    run: () => exportStringsFile(language, extension).catch(toastFailure),
  }));
  const confirm = (right: TranslatedRow): void => {
    const stamps = rows
      .filter(({ status }) => status !== 'missing')
      .map((row) => [row.key, row === right ? stampOf(row.source, row.translation) : row.stamp] as const);
    recordSources(languages, language, objectOf(stamps)).catch(toastFailure);
  };
  return (
    <div>
      <div className="progress-row">
        <strong>{name}</strong>
        <progress aria-label={name} max={total || 1} value={done} />
        <span className="muted small">{`${done} / ${total}`}</span>
        <Menu groups={[exports]}>
          <Button icon={Download} aria-label={t(`Export ${name}`, `Exporter : ${name}`)}>
            {t('Export', 'Exporter')}
          </Button>
        </Menu>
      </div>
      {outdated > 0 && (
        <details>
          <summary>
            <Badge tone="warning">
              {t(`${outdated} outdated: the source has changed`, `${outdated} à revoir : la source a changé`)}
            </Badge>
          </summary>
          <div className="text-rows">
            {rows
              .filter(({ status }) => status === 'outdated')
              .slice(0, OUTDATED_SHOWN)
              .map((row) => (
                <div key={row.key} className="row">
                  <button type="button" className="list-item grow" onClick={() => openPath(row.path)}>
                    <span className="muted small truncate">
                      {placeWords(wording, row.path.slice(0, 2)).join(' › ')}
                    </span>
                    <span>{row.source}</span>
                    <span className="muted" lang={language}>
                      {row.translation}
                    </span>
                  </button>
                  <Button kind="quiet" icon={Check} onClick={() => confirm(row)}>
                    {t('Still right', 'Toujours valable')}
                  </Button>
                </div>
              ))}
          </div>
        </details>
      )}
    </div>
  );
}

function NewLanguage({ languages }: { languages: readonly string[] }): ReactNode {
  const t = useT();
  const [code, setCode] = useState('');
  const isFree = languageCode.safeParse(code).success && ![sourceLanguage({ languages }), ...languages].includes(code);
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        recordSources(languages, code, {}).then(() => setCode(''), toastFailure);
      }}
    >
      <input
        className="input"
        size={10}
        aria-label={t('Code of a new language', 'Code d’une nouvelle langue')}
        placeholder="de, pt_BR…"
        value={code}
        onChange={({ target }) => setCode(target.value.trim())}
      />
      <Button type="submit" icon={Plus} disabled={!isFree}>
        {t('Add the language', 'Ajouter la langue')}
      </Button>
    </form>
  );
}

/** How far each translation has come, with the files to send to translators and to take back. */
export function LanguageProgress(): ReactNode {
  const { data: latest, schemas, t } = useWording();
  const [data, languages, sources] = [useDeferredValue(latest), useLanguages(), useTranslationSources()];
  const master = useSession((state) => state.master.data);
  useEffect(() => void loadTranslationSources().catch(toastFailure), []);
  const translations = useMemo(
    () =>
      languages.slice(1).map((language) => ({
        language,
        rows: translatedRows({ data, schemas, languages }, language, master, sources),
      })),
    [data, schemas, languages, master, sources],
  );
  const source = languageName(sourceLanguage({ languages }), t);
  return (
    <section className="language-progress stack" aria-label={t('Languages', 'Langues')}>
      {translations.map((one) => (
        <Language key={one.language} {...one} />
      ))}
      <div className="row wrap">
        <Button icon={Upload} onClick={() => importStringsFile(languages).catch(toastFailure)}>
          {t('Import a translation…', 'Importer une traduction…')}
        </Button>
        <NewLanguage languages={languages} />
        <span className="muted small">{t(`Source language: ${source}`, `Langue source : ${source}`)}</span>
      </div>
    </section>
  );
}
