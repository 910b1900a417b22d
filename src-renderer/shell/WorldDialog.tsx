import { type ReactNode, useState } from 'react';
import type { WorldKind } from '../../src-shared/data/format';
import { DEFAULT_WORLD } from '../../src-shared/data/new-game';
import { useT } from '../project/preferences';
import { Dialog } from '../ui/Dialog';

/** The first question of a new project. */
export function WorldDialog({ onChoose, onClose }: { onChoose(world: WorldKind): void; onClose(): void }): ReactNode {
  const t = useT();
  const [world, setWorld] = useState(DEFAULT_WORLD);
  const kinds = [
    {
      value: 'map',
      title: t('A map', 'Une carte'),
      help: t(
        'Rooms joined by exits, as in most adventures and RPGs.',
        'Des salles reliées par des sorties, comme dans la plupart des jeux d’aventure et de rôle.',
      ),
    },
    {
      value: 'open',
      title: t('An open world', 'Un monde libre'),
      help: t(
        'No map: your game starts scenes where it likes, as in a visual novel.',
        'Pas de carte : votre jeu lance les scènes où il veut, comme dans un roman visuel.',
      ),
    },
    {
      value: 'dungeon',
      title: t('A dungeon and a restaurant', 'Un donjon et un restaurant'),
      help: t(
        'Runs down through levels, and customers to serve between them.',
        'Des descentes de niveau en niveau, et des clients à servir entre deux.',
      ),
    },
  ] as const;
  const run = (): void => {
    onClose();
    onChoose(world);
  };
  return (
    <Dialog
      title={t('Which world does your game have?', 'Quel est le monde de votre jeu ?')}
      onClose={onClose}
      submit={{ label: t('Choose the folder…', 'Choisir le dossier…'), run }}
    >
      {kinds.map(({ value, title, help }) => (
        <label key={value} className="box row world-kind">
          <input type="radio" name="world" checked={world === value} onChange={() => setWorld(value)} />
          <span className="stack">
            <strong>{title}</strong>
            <span className="muted">{help}</span>
          </span>
        </label>
      ))}
    </Dialog>
  );
}
