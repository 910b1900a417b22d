import { type ReactNode, useDeferredValue, useMemo } from 'react';
import { COLLECTIONS } from '../../../src-shared/data/collections';
import { readGame } from '../../../src-shared/data/game';
import { nameOf } from '../../../src-shared/data/names';
import { ASK_NAMES, MOTIFS, missingFrom } from '../../../src-shared/narrative/motifs/motifs';
import { ruleLines } from '../../../src-shared/narrative/motifs/record-rules';
import { DEFAULT_CHANCE } from '../../../src-shared/narrative/motifs/things';
import { translate } from '../../../src-shared/narrative/motifs/translate';
import type { Idea, Motif } from '../../../src-shared/narrative/plan';
import { readPlan } from '../../../src-shared/narrative/read-plan';
import { changeIdea } from '../../../src-shared/narrative/writing/edits';
import type { EntryField } from '../../../src-shared/narrative/writing/entries';
import { NumberInput } from '../../ui/inputs';
import { Notice } from '../../ui/Notice';
import { parentsOf } from '../ideas';
import { projectLanguages, useCanWrite, useOnScreen, write } from '../on-screen';
import { EntryList } from './EntryList';

interface Props {
  readonly id: string;
  readonly idea: Idea;
}

/** What a motif asks for beyond an idea's own lists. */
export function MotifFields({ id, idea }: Props): ReactNode {
  const { t } = useOnScreen();
  const canWrite = useCanWrite();
  const { motif } = idea;
  if (!motif) return null;
  const { asks } = MOTIFS[motif.kind];
  const missing = missingFrom(idea, parentsOf(id).length);
  const change = (update: (latest: Motif) => Partial<Motif>, group?: string): void =>
    void write((data) => {
      const latest = readPlan(data).ideas.get(id)?.motif;
      return latest ? changeIdea(data, id, { motif: { ...latest, ...update(latest) } }) : data;
    }, group && `${id} ${group}`);
  const one = (key: 'subject' | 'dimension', field: EntryField, label: string, placeholder: string): ReactNode => (
    <EntryList
      single
      field={field}
      label={label}
      placeholder={placeholder}
      entries={motif[key] ? [motif[key]] : []}
      onChange={(update, group) => change((latest) => ({ [key]: update(latest[key] ? [latest[key]] : [])[0] }), group)}
    />
  );
  return (
    <>
      {asks.includes('dish') && one('subject', 'dish', t('Dish', 'Plat'), t('A recipe', 'Une recette'))}
      {asks.includes('enemy') &&
        one('subject', 'enemy', t('Enemy', 'Ennemi'), t('The same character', 'Le même personnage'))}
      {asks.includes('odds') && (
        <>
          {one('dimension', 'dimension', 'Dimension', t('Every one', 'Toutes'))}
          <div className="field">
            <span className="field-label">{t('Level', 'Niveau')}</span>
            <div className="row odds">
              <NumberInput
                label={t('Level', 'Niveau')}
                disabled={!canWrite}
                placeholder="1"
                value={motif.level}
                onChange={(level) =>
                  (level === undefined || (Number.isSafeInteger(level) && level > 0)) &&
                  change(() => ({ level }), 'level')
                }
              />
              <span className="muted small">{t('Chance (%)', 'Chance (%)')}</span>
              <NumberInput
                label="Chance (%)"
                disabled={!canWrite}
                step={5}
                isPercent
                placeholder={String(DEFAULT_CHANCE * 100)}
                value={motif.chance === undefined ? undefined : Number((motif.chance * 100).toPrecision(12))}
                onChange={(percent) =>
                  (percent === undefined || (percent >= 0 && percent <= 100)) &&
                  change(
                    () => ({ chance: percent === undefined ? undefined : Number((percent / 100).toPrecision(12)) }),
                    'chance',
                  )
                }
              />
            </div>
          </div>
        </>
      )}
      {missing.length > 0 && (
        <Notice tone="warning">
          {t('It still needs: ', 'Il manque encore : ') + missing.map((ask) => t(ASK_NAMES[ask])).join(', ')}.
        </Notice>
      )}
    </>
  );
}

/** The records that an idea would become. They trail the typing rather than slow it. */
export function TranslationPart({ id, idea }: Props): ReactNode {
  const { game, plan, t } = useDeferredValue(useOnScreen());
  const { story } = idea;
  const records = useMemo(() => {
    const translation = translate({ game, plan, story, languages: projectLanguages(), purpose: 'brief' });
    const after = readGame(translation.applied());
    return translation.records
      .filter(({ ideas }) => ideas.has(id))
      .map((record) => ({
        ...record,
        name: nameOf(after.data, record.collection, record.id, t.language),
        rules:
          record.ideas.size === 1 || (record.collection === 'story_scenes' && [...record.ideas][0] === id)
            ? ruleLines(after, record, t)
            : [],
      }));
  }, [game, plan, story, id, t]);
  return (
    <ul className="plain-list translation">
      {records.map(({ collection, id: record, before, name, rules }) => (
        <li key={`${collection}:${record}`}>
          <span className="muted">
            {before ? t('Change', 'Modifier') : t('Create', 'Créer')} · {t(COLLECTIONS[collection].one)}
          </span>{' '}
          {name}
          {rules.map(({ kind, field, code, sentence }) => (
            <p key={field} title={code}>
              <span className="muted">{kind === 'condition' ? t('if', 'si') : t('then', 'alors')}</span> {sentence}
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}
