import { Check, FileText, Send, Undo2, X } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { parseAddress } from '../../../src-shared/data/address';
import { COLLECTIONS } from '../../../src-shared/data/collections';
import { nameOf, parseRecordRef, textIn } from '../../../src-shared/data/names';
import { addressName } from '../../../src-shared/data/sentences';
import { phrase } from '../../../src-shared/messages/language';
import { changeSentence, roomOdds } from '../../../src-shared/narrative/board/event-words';
import { sheetOf } from '../../../src-shared/narrative/board/sheet';
import { offersFor, questOf } from '../../../src-shared/narrative/motifs/sent';
import { rolesOf } from '../../../src-shared/narrative/outline/roles';
import { INTRIGUE, ideasOf } from '../../../src-shared/narrative/read-plan';
import { changeStory, setRealisedBy } from '../../../src-shared/narrative/writing/edits';
import { collectionsFor } from '../../../src-shared/narrative/writing/entries';
import { answerIncarnation, incarnationsOf } from '../../../src-shared/narrative/writing/incarnations';
import { inventionsOf, redefine } from '../../../src-shared/narrative/writing/invented';
import { referenceTo } from '../../../src-shared/narrative/writing/references';
import { languageOptions } from '../../../src-shared/strings/language-name';
import { FindingList } from '../../data/FindingList';
import { useFindings } from '../../data/findings';
import { Outlet } from '../../project/features';
import { Button, IconButton } from '../../ui/Button';
import { Select } from '../../ui/inputs';
import { Badge, Notice } from '../../ui/Notice';
import { Picker } from '../../ui/Picker';
import { boardTitle, showBrief } from '../exports';
import { newIdea } from '../ideas';
import { projectLanguages, useCanWrite, useOnScreen, write } from '../on-screen';
import { RecordLink } from '../RecordLink';
import { SendSummary } from '../SendBadge';
import { sendToDraft } from '../send';
import { focusBoard, openStory, show } from '../view-state';
import { recordOptions } from './EntryList';
import { scopeName } from './EventInspector';
import { CardLine, Part, Prose, RecordLine, Swatches } from './parts';

/** A sheet is a summary: past this, a list says how many more there are. */
const MOST_LISTED = 30;

const ROLE_TITLES = [
  ['starts', phrase('How it starts', 'Comment ça commence')],
  ['succeeds', phrase('Ways to succeed', 'Façons de réussir')],
  ['fails', phrase('Ways to fail', 'Façons d’échouer')],
] as const;

function Incarnations({ character }: { character: string }): ReactNode {
  const { game, plan, t } = useOnScreen();
  const canWrite = useCanWrite();
  const all = useMemo(() => incarnationsOf(game, plan, character), [game, plan, character]);
  return (
    <div>
      <RecordLine collection="characters" id={character} />
      {all
        .filter(({ standing }) => canWrite || standing === 'declared' || standing === 'confirmed')
        .map(({ collection, id, standing }) => {
          const answer = (confirmed: boolean | undefined): void =>
            void write((data) => answerIncarnation(data, game, t.language, character, { collection, id }, confirmed));
          const name = nameOf(game.data, collection, id, t.language);
          const hasNamesake = all.some(
            (other) =>
              other.collection === collection &&
              other.id !== id &&
              nameOf(game.data, collection, other.id, t.language) === name,
          );
          const hint = [t(COLLECTIONS[collection].one).toLowerCase(), hasNamesake && id].filter(Boolean).join(', ');
          return (
            <div key={`${collection}:${id}`} className="incarnation" data-standing={standing}>
              <RecordLine collection={collection} id={id} hint={hint}>
                {standing === 'proposed' && (
                  <>
                    <Badge tone="warning">{t('Same?', 'Le même ?')}</Badge>
                    <IconButton
                      icon={Check}
                      label={t(`Confirm: ${name} (${hint})`, `Confirmer : ${name} (${hint})`)}
                      onClick={() => answer(true)}
                    />
                    <IconButton
                      icon={X}
                      label={t(`Turn down: ${name} (${hint})`, `Écarter : ${name} (${hint})`)}
                      onClick={() => answer(false)}
                    />
                  </>
                )}
                {canWrite && (standing === 'confirmed' || standing === 'refused') && (
                  <IconButton
                    icon={Undo2}
                    label={t(`Decide again: ${name} (${hint})`, `Revoir : ${name} (${hint})`)}
                    onClick={() => answer(undefined)}
                  />
                )}
              </RecordLine>
            </div>
          );
        })}
    </div>
  );
}

function ToCreate(): ReactNode {
  const { game, plan, board, t } = useOnScreen();
  const canWrite = useCanWrite();
  return (
    <Part title={t('To create in the game', 'À créer dans le jeu')}>
      {inventionsOf(game, plan, board.storyKey).map((invention) => {
        const { name, collection, ideas, uses } = invention;
        const kinds = collectionsFor(game, uses[0]?.field ?? 'when').filter((kind) =>
          uses.every(({ field }) => collectionsFor(game, field).includes(kind)),
        );
        const tie = (picked: string): void => {
          const record = parseRecordRef(picked);
          if (record)
            write((data) =>
              redefine(data, game, board.storyKey ?? '', invention, {
                ref: referenceTo(game, t.language, record.collection, record.id),
              }),
            );
        };
        return (
          <div key={`${collection} ${name}`} className="line">
            <p className="grow">
              <button type="button" className="link" onClick={() => show(ideas[0] ?? '')}>
                {name}
              </button>{' '}
              <span className="muted small">{t(COLLECTIONS[collection].one).toLowerCase()}</span>
            </p>
            {canWrite && (
              <Picker
                label={t(`Tie “${name}” to a record`, `Rattacher « ${name} » à une fiche`)}
                options={() => recordOptions(kinds)}
                onPick={tie}
                trigger={
                  <button
                    type="button"
                    className="link small"
                    aria-label={t(`Tie “${name}” to a record`, `Rattacher « ${name} » à une fiche`)}
                  >
                    {t('Tie…', 'Rattacher…')}
                  </button>
                }
              />
            )}
          </div>
        );
      })}
    </Part>
  );
}

function Heading(): ReactNode {
  const screen = useOnScreen();
  const { game, plan, board, t } = screen;
  const canWrite = useCanWrite();
  const { subject, storyKey } = board;
  const story = plan.stories.get(storyKey ?? '');
  const ideas = ideasOf(plan, storyKey);
  const offers = canWrite ? [...offersFor(game, plan, storyKey ?? '')].filter(([, events]) => events.length > 0) : [];
  const tieAll = (): void =>
    void write((data, editing) =>
      offers.reduce(
        (result, [key, events]) =>
          setRealisedBy(
            result,
            editing,
            key,
            events.map(({ id }) => id),
          ),
        data,
      ),
    );
  const languages = projectLanguages();
  return (
    <header className="part">
      {subject.collection === INTRIGUE ? (
        <Prose
          className="title"
          data-field="story-title"
          label={t('Title of the intrigue', 'Titre de l’intrigue')}
          placeholder={t('Name the intrigue, then Enter', 'Nommez l’intrigue, puis Entrée')}
          value={story?.title}
          onChange={(title) =>
            write(
              (data, editing) => changeStory(data, editing, { title: title.replace(/\n/g, ' ') }),
              `${storyKey} title`,
            )
          }
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            if (board.cards.size === 0) newIdea();
            else focusBoard();
          }}
        />
      ) : (
        <div className="line">
          <h2 className="grow">{boardTitle(screen)}</h2>
          {subject.collection === 'quests' && <Outlet name="questBadge" props={{ questId: subject.id }} />}
          <RecordLink at={[subject.collection, subject.id]} />
        </div>
      )}
      {subject.collection === 'quests' && <Outlet name="questReasons" props={{ questId: subject.id }} />}
      <Prose
        label={t('Summary', 'Résumé')}
        placeholder={t('What it is about', 'De quoi ça parle')}
        value={story?.summary}
        onChange={(summary) =>
          write((data, editing) => changeStory(data, editing, { summary }), `${subject.id} summary`)
        }
      />
      {canWrite && subject.collection === INTRIGUE && (
        <Swatches
          value={story?.color}
          onChange={(color) => write((data, editing) => changeStory(data, editing, { color }))}
        />
      )}
      {canWrite && ideas.length > 0 && languages.length > 1 && (
        <div className="row muted small">
          {t('Written in', 'Écrite en')}
          <Select
            label={t('Written in', 'Écrite en')}
            value={story?.language ?? languages[0] ?? ''}
            options={languageOptions(languages, t)}
            onChange={(language) => write((data, editing) => changeStory(data, editing, { language }))}
          />
        </div>
      )}
      {offers.length > 0 && (
        <Notice tone="success" actions={<Button onClick={tieAll}>{t('Tie them', 'Les rattacher')}</Button>}>
          {t('Now in the published game: ', 'Désormais dans le jeu publié : ') +
            offers.map(([key]) => plan.ideas.get(key)?.title).join(', ')}
        </Notice>
      )}
      <SendSummary />
      {ideas.length > 0 && (
        <div className="row wrap">
          <Button icon={FileText} onClick={() => showBrief()}>
            {t('Brief', 'Fiche')}
          </Button>
          {canWrite && storyKey !== undefined && <Outlet name="playIdeas" props={{ story: storyKey }} />}
          {canWrite && (
            <Button icon={Send} onClick={() => void sendToDraft()}>
              {t('Send to the draft', 'Envoyer au brouillon')}
            </Button>
          )}
        </div>
      )}
    </header>
  );
}

export function StorySheet(): ReactNode {
  const { game, plan, board, t } = useOnScreen();
  const sheet = sheetOf(game)(board);
  const quest = board.story?.quest ?? '';
  const warnings = useFindings(game.data).filter(
    ({ path, code }) => sheet.records.has(`${path[0]}:${path[1]}`) && !/sound|audio/.test(code),
  );
  const sent = board.story ? undefined : questOf(game, plan, board.storyKey ?? '');
  const quests = [...(board.story?.linkedQuests ?? []), ...(sent === undefined ? [] : [sent])];
  const some = <T,>(items: readonly T[], line: (item: T) => ReactNode): ReactNode[] => [
    ...items.slice(0, MOST_LISTED).map(line),
    items.length > MOST_LISTED && (
      <p key="more" className="muted">
        {t(`And ${items.length - MOST_LISTED} more.`, `Et ${items.length - MOST_LISTED} de plus.`)}
      </p>
    ),
  ];
  return (
    <>
      <Heading />
      {!board.story && <ToCreate />}
      {ROLE_TITLES.map(([role, title]) => (
        <Part key={role} title={t(title)}>
          {some(
            [...board.cards.values()].filter((card) => rolesOf(board, card).includes(role)),
            ({ id }) => (
              <CardLine key={id} id={id} />
            ),
          )}
        </Part>
      ))}
      <Part title="Journal">
        {some([...(game.quests.get(quest)?.stages ?? []).entries()], ([i, { text }]) => (
          <div key={i} className="line">
            <Badge>{i + 1}</Badge>
            <p className="grow">{textIn(text, t.language)}</p>
            <RecordLink at={['quests', quest, 'stages', i]} />
          </div>
        ))}
      </Part>
      <Part title={t('Linked quests', 'Quêtes liées')}>
        {some(quests, (id) => (
          <button key={id} type="button" className="link" onClick={() => openStory({ collection: 'quests', id })}>
            {nameOf(game.data, 'quests', id, t.language)}
          </button>
        ))}
      </Part>
      <Part title={t('Characters and incarnations', 'Personnages et incarnations')}>
        {some(sheet.characters, (id) => (
          <Incarnations key={id} character={id} />
        ))}
      </Part>
      <Part title={t('Places', 'Lieux')}>
        {some(sheet.rooms, (id) => (
          <RecordLine key={id} collection="rooms" id={id} hint={roomOdds(game, id, t)} />
        ))}
      </Part>
      <Part title={t('Rewards', 'Récompenses')}>
        {some(sheet.rewards, (change) => (
          <div key={change.at.join()} className="line">
            <p className="grow reward">{changeSentence(game, change, t)}</p>
            <RecordLink at={change.at} />
          </div>
        ))}
      </Part>
      <Part title={t('Values', 'Valeurs')}>
        {some(sheet.values, (text) => {
          const address = parseAddress(text);
          return (
            address && (
              <div key={text} className="line" title={text}>
                <p className="grow">
                  {addressName(game, text, t)} <span className="muted small">{scopeName(game, address, t)}</span>
                </p>
                {address.collection && <RecordLink at={[address.collection, address.id]} />}
              </div>
            )
          );
        })}
      </Part>
      <Part title={t('Warnings', 'Avertissements')}>
        {warnings.length > 0 && <FindingList data={game.data} findings={warnings} onOpen={() => undefined} />}
      </Part>
      {board.story && <ToCreate />}
    </>
  );
}
