import { own } from '../change/json';
import { addressOf } from '../data/address';
import type { Enemy } from '../data/schema/dungeon';
import { type Binder, NONE } from './binder';
import { gameEvent } from './events';
import type { EnemyRule, Guard } from './rules';

/** At this multiplier or below, a damage type cannot win a fight. */
const USELESS_MULTIPLIER = 0.1;

export function hurts(damageType: string, enemy: Enemy): boolean {
  return (own(enemy.resistances, damageType) ?? 1) > USELESS_MULTIPLIER;
}

/** Owning one of the weapons that hurt an enemy, where bare hands do not. */
function weaponGuard(bind: Binder, id: string, enemy: Enemy): Guard {
  if (hurts('direct', enemy)) return NONE;
  const at = ['enemies', id, 'resistances'];
  const any = [...bind.game.weapons]
    .filter(([, weapon]) => weapon.damage_types?.some((type) => hurts(type, enemy)))
    .map(([weapon]) => [
      bind.test({ address: addressOf('weapons.*.owned', weapon), op: '==', value: 1 }, at, 'weapon'),
    ]);
  return [{ any, origin: 'weapon', at }];
}

export function lowerEnemy(bind: Binder, id: string, enemy: Enemy): EnemyRule {
  const at = ['enemies', id];
  return {
    id,
    event: gameEvent('defeated', id),
    tests: weaponGuard(bind, id, enemy),
    writes: [
      bind.count(addressOf('enemies.*.times_killed', id), at),
      ...bind.effects(enemy.on_killed, at, 'on_killed'),
    ],
  };
}
