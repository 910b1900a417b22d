import type { ReactNode } from 'react';
import { entriesOf, own } from '../../../src-shared/change/json';
import { nameOf } from '../../../src-shared/data/names';
import { useT } from '../../project/preferences';
import { hrefOf, recordRoute } from '../../project/route';
import { useDraftGame } from '../../project/session';
import { Badge } from '../../ui/Notice';

const MAX_COMPARED = 150;

function Bars({
  values,
  top,
  tone,
}: {
  values: readonly { label: string; value: number }[];
  top: number;
  tone: string;
}): ReactNode {
  return [...values.entries()].map(([rank, { label, value }]) => (
    <div key={rank} className="bar small" data-tone={tone}>
      <span className="bar-fill" style={{ width: `${(55 * value) / top}%` }} />
      {value} <span className="muted truncate">{label}</span>
    </div>
  ));
}

/** Health by level, damage by attack and resistances, on common scales. */
export function EnemyChart({ ids, openId }: { ids: readonly string[]; openId: string | undefined }): ReactNode {
  const t = useT();
  const game = useDraftGame();
  const enemies = ids.slice(0, MAX_COMPARED).map((id) => {
    const { health, levels = [], attacks = [], resistances } = game.enemies.get(id) ?? {};
    return {
      id,
      resistances,
      health: [
        { label: '', value: health ?? 0 },
        ...levels.map((entry) => ({
          label: `${t('level', 'niveau')} ${entry.level}`,
          value: entry.health ?? health ?? 0,
        })),
      ],
      damage: attacks.map(({ pattern, damage = 0 }) => ({
        label: pattern === undefined ? '' : nameOf(game.data, 'attack_patterns', pattern, t.language),
        value: damage,
      })),
    };
  });
  const top = (key: 'health' | 'damage'): number =>
    Math.max(1, ...enemies.flatMap((enemy) => enemy[key].map(({ value }) => value)));
  const [topHealth, topDamage] = [top('health'), top('damage')];
  const types = [...new Set(enemies.flatMap(({ resistances }) => entriesOf(resistances).map(([type]) => type)))];
  return (
    <div className="overview scroll">
      <table className="chart">
        <thead>
          <tr>
            <th>{t('Enemy', 'Ennemi')}</th>
            <th className="chart-bars">{t('Health', 'Santé')}</th>
            <th className="chart-bars">{t('Damage', 'Dégâts')}</th>
            {types.map((type) => (
              <th key={type}>{type}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {enemies.map(({ id, health, damage, resistances }) => (
            <tr key={id} aria-current={id === openId}>
              <th scope="row">
                <a className="link" href={hrefOf(recordRoute('enemies', id))}>
                  {nameOf(game.data, 'enemies', id, t.language)}
                </a>
              </th>
              <td>
                <Bars values={health} top={topHealth} tone="teal" />
              </td>
              <td>
                <Bars values={damage} top={topDamage} tone="violet" />
              </td>
              {types.map((type) => {
                const factor = own(resistances, type) ?? 1;
                return (
                  <td key={type}>
                    {factor !== 1 && (
                      <Badge tone={factor <= 0.1 ? 'danger' : factor < 1 ? 'warning' : 'success'}>
                        × {factor.toLocaleString(t.language)}
                      </Badge>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      {ids.length > MAX_COMPARED && (
        <p className="muted">
          {t(
            `The first ${MAX_COMPARED} are shown. Filter to compare others.`,
            `Les ${MAX_COMPARED} premiers sont affichés. Filtrez pour en comparer d’autres.`,
          )}
        </p>
      )}
    </div>
  );
}
