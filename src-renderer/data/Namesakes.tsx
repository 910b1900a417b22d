import type { ReactNode } from 'react';
import { dotted } from '../../src-shared/change/path';
import type { Link } from '../../src-shared/data/links';
import { placeWords } from '../../src-shared/data/words';
import { Checkbox } from '../ui/inputs';
import { useWording } from './edit';

const MOST_SHOWN = 100;

/** Values that equal the old id and may mean something else. None is rewritten unless it is ticked. */
export function Namesakes({
  links,
  ticked,
  onTick,
}: {
  links: readonly Link[];
  ticked: readonly string[];
  onTick(paths: readonly string[]): void;
}): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const all = links.map(({ path }) => dotted(path));
  const title = t.count(
    links.length,
    ['other value is the same as the old id', 'other values are the same as the old id'],
    ['autre valeur est égale à l’ancien identifiant', 'autres valeurs sont égales à l’ancien identifiant'],
  );
  return (
    <section className="stack" aria-label={title}>
      <h3>{title}</h3>
      <p className="muted small">
        {t(
          'Tick those that mean this record. The others stay as they are.',
          'Cochez celles qui désignent cette fiche. Les autres restent telles quelles.',
        )}
      </p>
      {links.length > 1 && (
        <Checkbox checked={all.every((at) => ticked.includes(at))} onChange={(isOn) => onTick(isOn ? all : [])}>
          {t('All of them', 'Toutes')}
        </Checkbox>
      )}
      {links.slice(0, MOST_SHOWN).map(({ path }) => {
        const at = dotted(path);
        return (
          <Checkbox
            key={at}
            checked={ticked.includes(at)}
            onChange={(isOn) => onTick(isOn ? [...ticked, at] : ticked.filter((other) => other !== at))}
          >
            {placeWords(wording, path).join(' › ')}
          </Checkbox>
        );
      })}
      {links.length > MOST_SHOWN && (
        <p className="muted">
          {t(`And ${links.length - MOST_SHOWN} more.`, `Et ${links.length - MOST_SHOWN} de plus.`)}
        </p>
      )}
    </section>
  );
}
