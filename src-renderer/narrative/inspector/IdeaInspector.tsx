import { FileText, Plus, Trophy, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { BASE_SCHEMA } from '../../../src-shared/data/format';
import { phrase } from '../../../src-shared/messages/language';
import { ROW_NAMES, STATUS_NAMES } from '../../../src-shared/narrative/board/face';
import { hasOr, isAlternative, MOTIFS, motifsFor, OR_NAMES } from '../../../src-shared/narrative/motifs/motifs';
import { moveEnding, outcomesOf, setOutcome } from '../../../src-shared/narrative/motifs/outcomes';
import { offersFor } from '../../../src-shared/narrative/motifs/sent';
import { type Idea, LISTS, type ListName, OR_TRANSLATIONS, STATUSES } from '../../../src-shared/narrative/plan';
import { readPlan } from '../../../src-shared/narrative/read-plan';
import { changeIdea, setRealisedBy } from '../../../src-shared/narrative/writing/edits';
import { pinnedEvent } from '../../../src-shared/narrative/writing/pins';
import { eventTitle } from '../../../src-shared/story/event-title';
import { ScriptText } from '../../script/ScriptText';
import { Button, IconButton } from '../../ui/Button';
import { Checkbox, Select } from '../../ui/inputs';
import { Notice } from '../../ui/Notice';
import { showBrief } from '../exports';
import { Marked } from '../Marked';
import { useCanWrite, useOnScreen, write } from '../on-screen';
import { linkFrom, pickCard } from '../pick-card';
import { SendBadge } from '../SendBadge';
import { EntryList } from './EntryList';
import { FollowButtons } from './FollowButtons';
import { LinkLine } from './Links';
import { MotifFields, TranslationPart } from './MotifPart';
import { CardLine, Part, Prose, Swatches } from './parts';
import { makeRewardSet } from './reward-sets';

const EXAMPLES = {
  when: phrase('It rains, or…', 'Il pleut, ou…'),
  where: phrase('Any place, even new', 'Un lieu, même nouveau'),
  who: phrase('Anyone, even new', 'Quelqu’un, même nouveau'),
  changes: phrase('What becomes true', 'Ce qui devient vrai'),
  rewards: phrase('20 coins, an item…', '20 pièces, un objet…'),
} as const;

/** The lists that a motif asks for. An idea with no motif offers them all. */
function askedLists({ motif, or_as }: Idea): readonly ListName[] {
  if (!motif) return LISTS;
  const lists: string[] = MOTIFS[motif.kind].asks.map((ask) =>
    ask === 'room' ? 'where' : ask === 'alternatives' ? 'when' : ask,
  );
  return LISTS.filter((list) => lists.includes(list) || (or_as === 'lines' && (list === 'who' || list === 'where')));
}

function Realisation({ id, idea }: { id: string; idea: Idea }): ReactNode {
  const { game, plan, t } = useOnScreen();
  const canWrite = useCanWrite();
  const cards = (idea.realised_by ?? []).map((key) => pinnedEvent(game, plan.events.get(key))?.id ?? key);
  const tie = (next: readonly string[]): void => void write((data, editing) => setRealisedBy(data, editing, id, next));
  const offers = (canWrite && offersFor(game, plan, idea.story).get(id)) || [];
  return (
    <Part title={t('Realised by', 'Réalisée par')}>
      {offers.length > 0 && (
        <Notice
          tone="success"
          actions={<Button onClick={() => tie(offers.map((event) => event.id))}>{t('Tie', 'Rattacher')}</Button>}
        >
          {t('Now in the game: ', 'Désormais dans le jeu : ') +
            offers.map((event) => eventTitle(game, event, t)).join(', ')}
        </Notice>
      )}
      {cards.map((card) => (
        <CardLine key={card} id={card}>
          {canWrite && (
            <IconButton
              icon={X}
              label={t('Untie', 'Détacher')}
              onClick={() => tie(cards.filter((other) => other !== card))}
            />
          )}
        </CardLine>
      ))}
      {canWrite && (
        <Button
          kind="quiet"
          icon={Plus}
          onClick={() => pickCard(t('Realised by…', 'Réalisée par…'), 'events', cards, (card) => tie([...cards, card]))}
        >
          {t('An event of the game…', 'Un événement du jeu…')}
        </Button>
      )}
    </Part>
  );
}

export function IdeaInspector({ id, idea }: { id: string; idea: Idea }): ReactNode {
  const { game, plan, board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const [showsAll, setShowsAll] = useState(false);
  const change = (fields: Partial<Idea>, group?: string): void =>
    void write((data) => changeIdea(data, id, fields), group && `${id} ${group}`);
  const links = board.arrows.filter(({ kind }) => kind === 'proposed');
  const [into, outOf] = [links.filter(({ to }) => to === id), links.filter(({ from }) => from === id)];
  const outcomes = outcomesOf(plan, idea.story);
  const outcome = outcomes.get(id);
  const lists = LISTS.filter((list) => showsAll || idea[list] || askedLists(idea).includes(list));
  const field = (label: string, control: ReactNode): ReactNode => (
    <div className="field">
      <span className="field-label">{label}</span>
      {control}
    </div>
  );

  return (
    <>
      <header className="part">
        <Prose
          className="title"
          data-field="idea-title"
          label={t('Title', 'Titre')}
          placeholder={t('Untitled', 'Sans titre')}
          value={idea.title}
          onChange={(title) => change({ title: title.replace(/\n/g, '') }, 'title')}
        />
        <SendBadge idea={id} />
        <Prose
          data-field="idea-text"
          label={t('What happens', 'Ce qui se passe')}
          placeholder={t('What happens, in your own words', 'Ce qui se passe, avec vos mots')}
          value={idea.text}
          onChange={(text) => change({ text }, 'text')}
        />
        {lists.map((list) => (
          <EntryList
            key={list}
            field={list}
            label={t(ROW_NAMES[list])}
            placeholder={t(EXAMPLES[list])}
            entries={idea[list] ?? []}
            isAlternative={(i) => list === 'when' && isAlternative(idea, i)}
            onChange={(update, group) =>
              write(
                (data) => changeIdea(data, id, { [list]: update(readPlan(data).ideas.get(id)?.[list] ?? []) }),
                group && `${id} ${list} ${group}`,
              )
            }
          />
        ))}
        <MotifFields id={id} idea={idea} />
        {canWrite && lists.length < LISTS.length && (
          <button type="button" className="link small" onClick={() => setShowsAll(true)}>
            {t('Show every list', 'Montrer toutes les listes')}
          </button>
        )}
        {canWrite && (idea.rewards?.length ?? 0) > 1 && (
          <button type="button" className="link small" onClick={() => makeRewardSet(id)}>
            {t('Name these rewards as a set', 'Nommer ces récompenses en un ensemble')}
          </button>
        )}
        {field(
          t('Status', 'Statut'),
          <Select
            label={t('Status', 'Statut')}
            disabled={!canWrite}
            value={idea.status ?? 'idea'}
            options={STATUSES.map((value) => ({ value, label: t(STATUS_NAMES[value]) }))}
            onChange={(status) => change({ status })}
          />,
        )}
        {canWrite &&
          field(
            'Motif',
            <Select
              label="Motif"
              value={idea.motif?.kind ?? ''}
              options={[
                { value: '' as const, label: t('None yet', 'Aucun pour l’instant') },
                ...motifsFor(game.format).map((value) => ({ value, label: t(MOTIFS[value].name) })),
              ]}
              onChange={(kind) => change({ motif: kind === '' ? undefined : { kind } })}
            />,
          )}
      </header>
      {idea.motif && (
        <Part title={t('In the engine', 'Dans le moteur')}>
          <p>{t(MOTIFS[idea.motif.kind].translation)}</p>
          <TranslationPart id={id} idea={idea} />
        </Part>
      )}
      <Part title={t('Comes after', 'Vient après')}>
        {into.map((arrow) => (
          <LinkLine key={arrow.id} arrow={arrow} other={arrow.from} />
        ))}
        {canWrite && (into.length > 1 || idea.after_any) && (
          <Checkbox checked={idea.after_any ?? false} onChange={(after_any) => change({ after_any })}>
            {t('One of them is enough (OR)', 'Une seule suffit (OU)')}
          </Checkbox>
        )}
        {canWrite && (
          <Button kind="quiet" icon={Plus} onClick={() => linkFrom([id])}>
            {t('An idea or a real event…', 'Une idée ou un vrai événement…')}
          </Button>
        )}
      </Part>
      {hasOr(idea) && game.format.version === BASE_SCHEMA && (
        <Part title={t('OR, to translate', 'OU, à traduire')}>
          <p className="muted small">
            {t(
              'The engine only reads AND. It has three ways to say OR:',
              'Le moteur ne lit que des ET. Il a trois façons de dire OU :',
            )}
          </p>
          {OR_TRANSLATIONS.map((or_as) => (
            <label key={or_as} className="row">
              <input
                type="radio"
                name="or"
                disabled={!canWrite}
                checked={idea.or_as === or_as}
                onChange={() => change({ or_as })}
              />
              {t(OR_NAMES[or_as])}
            </label>
          ))}
        </Part>
      )}
      <Part title={t('Leads to', 'Mène à')}>
        {outOf.map((arrow) => (
          <LinkLine key={arrow.id} arrow={arrow} other={arrow.to} />
        ))}
        {canWrite && <FollowButtons id={id} />}
      </Part>
      <Part title={t('What is said', 'Ce qui se dit')}>
        {canWrite ? (
          <>
            <ScriptText
              key={id}
              label={t('What is said', 'Ce qui se dit')}
              value={idea.script ?? ''}
              data={game.data}
              language={plan.stories.get(idea.story)?.language}
              onChange={(script) => change({ script }, 'script')}
            />
            <p className="muted small script-hint">
              {t(
                'Name: words, one line each. An option starts with ->.',
                'Nom : paroles, une réplique par ligne. Une option commence par ->.',
              )}
            </p>
          </>
        ) : (
          idea.script && (
            <p className="lines prose-text">
              <Marked text={idea.script} />
            </p>
          )
        )}
      </Part>
      <Part title={t('In the quest', 'Dans la quête')}>
        {(canWrite || idea.journal) && (
          <Prose
            label={t('Journal entry', 'Entrée du journal')}
            placeholder={t('Journal entry, if it writes one', 'Entrée du journal, s’il y en a une')}
            value={idea.journal}
            onChange={(journal) => change({ journal }, 'journal')}
          />
        )}
        {(canWrite || outcome) && (
          <Select
            label={t('Outcome', 'Issue')}
            disabled={!canWrite}
            value={outcome ?? ''}
            options={[
              { value: '', label: t('The quest goes on', 'La quête continue') },
              { value: 'starts', label: t('The quest starts', 'La quête commence') },
              { value: 'succeeds', label: t('The quest succeeds', 'La quête réussit') },
              { value: 'fails', label: t('The quest fails', 'La quête échoue') },
            ]}
            onChange={(next) => write((data) => setOutcome(data, id, next || undefined))}
          />
        )}
        {canWrite && !outcome && [...outcomes.values()].includes('succeeds') && (
          <Button kind="quiet" icon={Trophy} onClick={() => write((data) => moveEnding(data, id))}>
            {t('Move the ending here', 'Déplacer la fin ici')}
          </Button>
        )}
      </Part>
      <Realisation id={id} idea={idea} />
      <Part title="Notes">
        {(canWrite || idea.notes) && (
          <Prose
            label="Notes"
            placeholder={t('!! to continue, %% to decide', '!! à continuer, %% à déterminer')}
            value={idea.notes}
            onChange={(notes) => change({ notes }, 'notes')}
          />
        )}
        {canWrite && (
          <>
            <Checkbox checked={idea.needs_engine ?? false} onChange={(needs_engine) => change({ needs_engine })}>
              {t('Needs engine work', 'À implémenter moteur')}
            </Checkbox>
            <Checkbox
              checked={idea.checked_in_play ?? false}
              onChange={(checked_in_play) => change({ checked_in_play })}
            >
              {t('Checked in play', 'Vérifiée en jeu')}
            </Checkbox>
            <Swatches value={idea.color} onChange={(color) => change({ color })} />
            <Button icon={FileText} onClick={() => showBrief(id)}>
              {t('Brief for this idea', 'Fiche de cette idée')}
            </Button>
          </>
        )}
      </Part>
    </>
  );
}
