import type { ReactNode } from 'react';
import type { Figures } from '../../src-shared/paths/movement';
import { decimal } from '../../src-shared/paths/words';
import { useT } from '../project/preferences';

export function FigureList({ figures }: { figures: Figures }): ReactNode {
  const t = useT();
  const rows = [
    ['connectivity', t('Connectivity', 'Connectivité'), t(`${figures.connectivity}%`, `${figures.connectivity} %`)],
    ['tiles', t('Tiles laid', 'Tuiles posées'), decimal(figures.tiles, t)],
    ['cost', t('Cost to build', 'Coût de construction'), decimal(figures.cost, t)],
    ['upkeep', t('Cost per day', 'Coût par jour'), decimal(figures.upkeep, t)],
  ];
  return (
    <dl className="layout-figures" data-unreached={figures.unreached.length > 0}>
      {rows.map(([name, label, value]) => (
        <div key={name}>
          <dt className="muted small">{label}</dt>
          <dd data-figure={name}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
