import { Command } from 'cmdk';
import { type ReactNode, useState } from 'react';
import { KIND_NAMES } from '../../src-shared/narrative/board/event-words';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import { link, place } from '../../src-shared/narrative/writing/edits';
import { eventTitle } from '../../src-shared/story/event-title';
import { useT } from '../project/preferences';
import { Dialog, showDialog } from '../ui/Dialog';
import { filterOptions, type PickerOption } from '../ui/Picker';
import { current, write } from './on-screen';
import { show } from './view-state';

const MOST_SHOWN = 60;

function CardChoices({
  title,
  options,
  onPick,
}: {
  title: string;
  options: readonly PickerOption[];
  onPick(card: string): void;
}): ReactNode {
  const t = useT();
  const [query, setQuery] = useState('');
  return (
    <Command shouldFilter={false} label={title}>
      <Command.Input value={query} onValueChange={setQuery} placeholder={t('Search by title', 'Chercher par titre')} />
      <Command.List label={title}>
        <Command.Empty>{t('Nothing matches.', 'Rien ne correspond.')}</Command.Empty>
        {filterOptions(options, query)
          .slice(0, MOST_SHOWN)
          .map(({ value, label, hint }) => (
            <Command.Item key={value} value={value} className="list-item" onSelect={() => onPick(value)}>
              <span className="grow truncate">{label}</span>
              <span className="muted small">{hint}</span>
            </Command.Item>
          ))}
      </Command.List>
    </Command>
  );
}

/** Asks for a card by its title: those of this board first, then every event of the game. */
export function pickCard(
  title: string,
  among: 'all' | 'events',
  except: readonly string[],
  onPick: (card: string) => void,
): void {
  const { game, board, t } = current();
  const here = [...board.cards.values()].filter(({ kind }) => kind === 'event' || (kind === 'idea' && among === 'all'));
  const elsewhere = storyIndex(game)
    .allEvents()
    .filter(({ id }) => !board.cards.has(id));
  const options = [
    ...here
      .toSorted((a, b) => Number(b.kind === 'idea') - Number(a.kind === 'idea'))
      .map(({ id, face }) => ({ value: id, label: face.title, hint: face.tag })),
    ...elsewhere.map((event) => ({
      value: event.id,
      label: eventTitle(game, event, t),
      hint: t(KIND_NAMES[event.kind]),
    })),
  ].filter(({ value }) => !except.includes(value));
  showDialog((close) => (
    <Dialog title={title} onClose={close}>
      <CardChoices
        title={title}
        options={options}
        onPick={(card) => {
          close();
          onPick(card);
        }}
      />
    </Dialog>
  ));
}

export function linkTo(cards: readonly string[]): void {
  pickCard(current().t('Link to…', 'Relier à…'), 'all', cards, (to) =>
    write((data, editing) => cards.reduce((result, from) => link(result, editing, from, to), data)),
  );
}

export function linkFrom(cards: readonly string[]): void {
  pickCard(current().t('Comes after…', 'Vient après…'), 'all', cards, (from) =>
    write((data, editing) => cards.reduce((result, to) => link(result, editing, from, to), data)),
  );
}

export function bringEvent(): void {
  pickCard(current().t('Bring in an event of the game…', 'Ajouter un événement du jeu…'), 'events', [], (card) => {
    if (!current().board.cards.has(card)) write((data, editing) => place(data, editing, new Map([[card, {}]])));
    show(card);
  });
}
