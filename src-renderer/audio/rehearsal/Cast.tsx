import { ChevronDown, LogOut, Plus, Swords } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Blow, Fighter } from '../../../src-shared/audio/director/fighter';
import type { Rehearsal } from '../../../src-shared/audio/director/rehearsal';
import { readGame } from '../../../src-shared/data/game';
import { nameOf } from '../../../src-shared/data/names';
import { useWording } from '../../data/edit';
import { Button, IconButton } from '../../ui/Button';
import { Select } from '../../ui/inputs';
import { Menu } from '../../ui/Menu';
import { Picker, type PickerOption } from '../../ui/Picker';
import { RecordPicker } from './RecordPicker';

function Blows({ rehearsal, fighter }: { rehearsal: Rehearsal; fighter: Fighter }): ReactNode {
  const { t } = useWording();
  const take = (blow: Blow) => (): void => rehearsal.hit(fighter, blow);
  const refusals = [
    { label: t('It is immune', 'Coup sans effet'), run: take('immune') },
    fighter === rehearsal.player
      ? { label: t('No stamina to attack', 'Pas d’endurance'), run: () => fighter.beginAttack(undefined, false) }
      : { label: t('Its shield blocks', 'Coup paré par un bouclier'), run: take('shielded') },
  ];
  return (
    <>
      <Button onClick={take('wounds')}>{t('Hurt', 'Blesser')}</Button>
      <Button onClick={take('kills')}>{t('Fell', 'Abattre')}</Button>
      <Menu groups={[refusals]}>
        <IconButton icon={ChevronDown} label={t('Refused blows', 'Coups refusés')} />
      </Menu>
    </>
  );
}

export function Fight({ rehearsal }: { rehearsal: Rehearsal }): ReactNode {
  const { data, t } = useWording();
  const game = readGame(data);
  const { source } = rehearsal.player;
  const name = (collection: string, id = ''): string => nameOf(data, collection, id, t.language);
  const enemyName = (id: string | undefined, level: number | undefined): string =>
    name('enemies', id) + (level === undefined ? '' : t(`, level ${level}`, `, niveau ${level}`));
  const arrivals = [...game.enemies].flatMap(([id, { levels = [] }]) =>
    [undefined, ...levels.map(({ level }) => level)].map((level) => ({ id, level })),
  );
  const choices = (collection: 'weapons' | 'player_configs', none: string): PickerOption[] => [
    { value: '', label: none },
    ...[...game[collection].keys()].map((id) => ({ value: id, label: name(collection, id) })),
  ];
  const bringWords = t('Bring in an enemy', 'Faire entrer un ennemi');
  return (
    <>
      <fieldset className="row wrap" aria-label={t('Player', 'Joueur')}>
        <Select
          label={t('Player', 'Joueur')}
          value={source.player ?? ''}
          options={choices('player_configs', t('Any player', 'Joueur quelconque'))}
          onChange={(player) => rehearsal.equip({ ...source, player: player || undefined })}
        />
        <Select
          label={t('Weapon', 'Arme')}
          value={source.weapon ?? ''}
          options={choices('weapons', t('No weapon', 'Sans arme'))}
          onChange={(weapon) => rehearsal.equip({ ...source, weapon: weapon || undefined })}
        />
        <span className="grow" />
        <Button icon={Swords} onClick={() => rehearsal.attack(rehearsal.player)}>
          {t('Attack', 'Attaquer')}
        </Button>
        <Blows rehearsal={rehearsal} fighter={rehearsal.player} />
      </fieldset>
      {rehearsal.enemies.map((fighter) => {
        const { enemy = '', level } = fighter.source;
        return (
          <fieldset key={fighter.emitter} className="row wrap" aria-label={enemyName(enemy, level)}>
            <IconButton
              icon={LogOut}
              label={t('Send off', 'Faire sortir')}
              onClick={() => rehearsal.sendOff(fighter)}
            />
            <strong className="cast-name">{enemyName(enemy, level)}</strong>
            {[...(game.enemies.get(enemy)?.attacks ?? []).entries()].map(([line, { pattern }]) => (
              <Button key={line} icon={Swords} onClick={() => rehearsal.attack(fighter, line)}>
                {name('attack_patterns', pattern) || line + 1}
              </Button>
            ))}
            <Blows rehearsal={rehearsal} fighter={fighter} />
          </fieldset>
        );
      })}
      <div>
        <Picker
          label={bringWords}
          trigger={<Button icon={Plus}>{bringWords}</Button>}
          options={() => arrivals.map(({ id, level }, rank) => ({ value: String(rank), label: enemyName(id, level) }))}
          onPick={(rank) => {
            const arrival = arrivals[Number(rank)];
            if (arrival) rehearsal.bringIn(arrival.id, arrival.level);
          }}
        />
      </div>
    </>
  );
}

export function Tables({ rehearsal }: { rehearsal: Rehearsal }): ReactNode {
  const { data, t } = useWording();
  return (
    <>
      {rehearsal.customers.map((id) => (
        <div key={id} className="row">
          <IconButton
            icon={LogOut}
            label={t('Send off', 'Faire sortir')}
            onClick={() => rehearsal.setCustomers(rehearsal.customers.filter((other) => other !== id))}
          />
          <strong>{nameOf(data, 'customer_profiles', id, t.language)}</strong>
        </div>
      ))}
      <div>
        <RecordPicker
          collection="customer_profiles"
          icon={Plus}
          label={t('Seat a customer', 'Attabler un client')}
          onPick={(id) => rehearsal.setCustomers([...new Set([...rehearsal.customers, id])])}
        />
      </div>
    </>
  );
}
