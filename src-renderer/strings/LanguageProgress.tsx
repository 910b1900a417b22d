import './strings.css';
import { Check, Download, Plus, Upload } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { placeWords } from '../../src-shared/data/words';
import { languageCode } from '../../src-shared/strings/api';
import { languageName } from '../../src-shared/strings/language-name';
import { kinOf, spellingOf } from '../../src-shared/strings/languages';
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
  setSourceLanguage,
  useTranslationSources,
} from './exchange';
import { askLanguage } from './questions';

const OUTDATED_SHOWN = 30;
const RELOAD_MS = 600;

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
    recordSources(languages, language, { [right.key]: stampOf(right.source, right.translation) }).catch(toastFailure);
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
  const isFree =
    languageCode.safeParse(code).success &&
    ![sourceLanguage({ languages }), ...languages].includes(spellingOf({ languages }, code));
  const add = async (): Promise<void> => {
    const kin = kinOf({ languages }, code);
    if (kin.length === 0 || (await askLanguage(code, kin)) === code) await recordSources(languages, code, {});
    setCode('');
  };
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        add().catch(toastFailure);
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

/** Until it is said, English is only assumed. */
function SourceLanguage({ languages }: { languages: readonly string[] }): ReactNode {
  const t = useT();
  const [code, setCode] = useState('');
  const source = languageName(sourceLanguage({ languages }), t);
  return (
    <form
      className="row wrap"
      onSubmit={(event) => {
        event.preventDefault();
        setSourceLanguage(code).then(() => setCode(''), toastFailure);
      }}
    >
      <span className={languages.length > 0 ? 'muted' : undefined}>
        {languages.length > 0
          ? t(`Source language: ${source}`, `Langue source : ${source}`)
          : t('Which language is the game written in?', 'Dans quelle langue le jeu est-il écrit ?')}
      </span>
      <input
        className="input"
        size={10}
        aria-label={t('Code of the source language', 'Code de la langue source')}
        placeholder="en, fr…"
        value={code}
        onChange={({ target }) => setCode(target.value.trim())}
      />
      <Button type="submit" disabled={!languageCode.safeParse(code).success}>
        {languages.length > 0 ? t('Correct it', 'La corriger') : t('Set it', 'La choisir')}
      </Button>
    </form>
  );
}

/** How far each translation has come, with the files to send to translators and to take back. */
export function LanguageProgress(): ReactNode {
  const { data: latest, schemas, t } = useWording();
  const [data, languages, sources] = [useDeferredValue(latest), useLanguages(), useTranslationSources()];
  const master = useSession((state) => state.master.data);
  const [opened] = useState(data);
  // Each save of the draft may note more.
  useEffect(() => {
    const load = (): void => void loadTranslationSources().catch(toastFailure);
    const timer = setTimeout(load, data === opened ? 0 : RELOAD_MS);
    return () => clearTimeout(timer);
  }, [data, opened]);
  const translations = useMemo(
    () =>
      languages.slice(1).map((language) => ({
        language,
        rows: translatedRows({ data, schemas, languages }, language, master, sources),
      })),
    [data, schemas, languages, master, sources],
  );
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
      </div>
      <SourceLanguage languages={languages} />
    </section>
  );
}
