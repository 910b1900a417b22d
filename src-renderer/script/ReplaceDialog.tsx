import type { JsonObject } from '../../src-shared/change/json';
import { sourceLanguage } from '../../src-shared/strings/rows';
import { draftDocument, planDocument } from '../project/documents';
import { keepOutdatedMarks } from '../strings/exchange';
import { toastFailure } from '../ui/toast';
import '../strings/strings.css';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { dotted } from '../../src-shared/change/path';
import { placeWords } from '../../src-shared/data/words';
import { languageOptions } from '../../src-shared/strings/language-name';
import {
  findInPlan,
  findInTexts,
  replaced,
  replaceInTexts,
  type TextMatch,
  type TextSearch,
} from '../../src-shared/strings/replace';
import { useLanguages, useWording } from '../data/edit';
import { openPath } from '../data/FindingList';
import { proposeChange } from '../data/proposal';
import { Dialog } from '../ui/Dialog';
import { Checkbox, Select } from '../ui/inputs';

const SHOWN = 40;
const EVERY_LANGUAGE = '*';

export function ReplaceDialog({ onClose }: { onClose(): void }): ReactNode {
  const wording = useWording();
  const { data, schemas, t } = wording;
  const languages = useLanguages();
  const [search, setSearch] = useState<TextSearch>({
    words: '',
    matchCase: false,
    wholeWords: false,
    language: undefined,
  });
  const [replacement, setReplacement] = useState('');
  const asked = useDeferredValue(search);
  const found = useMemo(() => findInTexts({ data, schemas, languages }, asked), [data, schemas, languages, asked]);
  const inPlan = (plan: JsonObject): TextMatch[] => findInPlan(plan, asked, sourceLanguage({ languages }));
  const inIdeas = inPlan(planDocument.value);
  const total = [...found, ...inIdeas].reduce((sum, { spans }) => sum + spans.length, 0);
  const run = async (): Promise<void> => {
    let before = data;
    const isApplied = await proposeChange({
      title: t(
        `Replace “${search.words}” with “${replacement}”`,
        `Remplacer « ${search.words} » par « ${replacement} »`,
      ),
      verb: t('Replace', 'Remplacer'),
      intro: inIdeas.length > 0 && (
        <p>
          {t(
            `It also changes ${inIdeas.length} of the workshop’s texts. The workshop has its own undo.`,
            `Cela change aussi ${inIdeas.length} des textes de l’atelier, qui a sa propre annulation.`,
          )}
        </p>
      ),
      allowNoChange: inIdeas.length > 0,
      change: (draft) => {
        before = draft;
        return replaceInTexts({ data: draft, schemas, languages }, search, replacement);
      },
    });
    if (!isApplied) return;
    if (inIdeas.length > 0) planDocument.edit((plan) => replaced(plan, inPlan(plan), replacement));
    keepOutdatedMarks(languages, before, draftDocument.value).catch(toastFailure);
    onClose();
  };
  const [find, replace] = [t('Find', 'Chercher'), t('Replace with', 'Remplacer par')];
  return (
    <Dialog
      wide
      title={t('Find and replace', 'Chercher et remplacer')}
      onClose={onClose}
      submit={{ label: t('Preview…', 'Aperçu…'), disabled: total === 0, run }}
    >
      <div className="row">
        <input
          className="input grow"
          aria-label={find}
          placeholder={find}
          value={search.words}
          onChange={({ target }) => setSearch({ ...search, words: target.value })}
        />
        <input
          className="input grow"
          aria-label={replace}
          placeholder={replace}
          value={replacement}
          onChange={({ target }) => setReplacement(target.value)}
        />
      </div>
      <div className="row wrap">
        <Checkbox checked={search.matchCase} onChange={(matchCase) => setSearch({ ...search, matchCase })}>
          {t('Match case', 'Respecter la casse')}
        </Checkbox>
        <Checkbox checked={search.wholeWords} onChange={(wholeWords) => setSearch({ ...search, wholeWords })}>
          {t('Whole words', 'Mots entiers')}
        </Checkbox>
        {languages.length > 1 && (
          <Select
            label={t('Language', 'Langue')}
            value={search.language ?? EVERY_LANGUAGE}
            options={[
              { value: EVERY_LANGUAGE, label: t('Every language', 'Toutes les langues') },
              ...languageOptions(languages, t),
            ]}
            onChange={(language) =>
              setSearch({ ...search, language: language === EVERY_LANGUAGE ? undefined : language })
            }
          />
        )}
        <span className="grow" />
        <span className="muted" role="status">
          {t.count(total, ['match', 'matches'], ['occurrence', 'occurrences'])}
        </span>
      </div>
      <div className="text-rows scroll">
        {[...found.slice(0, SHOWN), ...inIdeas.slice(0, SHOWN)].map(({ path, text, spans }, rank) => (
          <button
            key={dotted(path)}
            type="button"
            className="list-item"
            disabled={rank >= Math.min(found.length, SHOWN)}
            onClick={() => {
              onClose();
              openPath(path);
            }}
          >
            <span className="muted small truncate">
              {rank < Math.min(found.length, SHOWN)
                ? placeWords(wording, path.slice(0, 2)).join(' › ')
                : t('In the workshop', 'Dans l’atelier')}
            </span>
            <span>
              {spans.flatMap(([from, to], rank) => [
                text.slice(spans[rank - 1]?.[1] ?? 0, from),
                <mark key={from}>{text.slice(from, to)}</mark>,
              ])}
              {text.slice(spans.at(-1)?.[1])}
            </span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
