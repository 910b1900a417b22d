import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import type { Placed } from '../../src-shared/levels/api';
import { missedRenames } from '../../src-shared/levels/mentions';
import { withLevels } from '../../src-shared/levels/sync';
import { proposeChange } from '../data/proposal';
import { useT } from '../project/preferences';
import { useDraftData, useSession } from '../project/session';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { rewrite, useFollowsGodot, useLevels } from './levels';

/** Says when the levels hold what the draft lacks, or ids that a publishing has renamed. */
export function LevelNotices(): ReactNode {
  const t = useT();
  useFollowsGodot();
  const { placed, mentions } = useLevels();
  const [draft, master] = [useDeferredValue(useDraftData()), useSession((session) => session.master.data)];
  const [dismissed, setDismissed] = useState<readonly Placed[]>();
  const hasNews = useMemo(() => withLevels(draft, master, placed) !== draft, [draft, master, placed]);
  const missed = useMemo(() => missedRenames(master, mentions), [master, mentions]);
  if (dismissed === placed) return null;
  const dismiss = <Button onClick={() => setDismissed(placed)}>{t('Dismiss', 'Masquer')}</Button>;
  const review = (): Promise<boolean> =>
    proposeChange({
      title: t('From the levels in Godot', 'Depuis les niveaux de Godot'),
      verb: t('Add to the draft', 'Ajouter au brouillon'),
      change: (data) => withLevels(data, master, placed),
    });
  return (
    <>
      {hasNews && (
        <Notice
          actions={
            <>
              <Button onClick={review}>{t('Review…', 'Examiner…')}</Button>
              {dismiss}
            </>
          }
        >
          {t(
            'The levels in Godot have rooms, elements or exits that the draft lacks.',
            'Les niveaux de Godot ont des salles, des éléments ou des sorties qui manquent au brouillon.',
          )}
        </Notice>
      )}
      {missed.length > 0 && (
        <Notice
          actions={
            <>
              <Button onClick={() => rewrite(missed, t)}>{t('Rewrite the nodes', 'Réécrire les nœuds')}</Button>
              {dismiss}
            </>
          }
        >
          {t.count(
            missed.length,
            ['node in Godot holds an id that was renamed', 'nodes in Godot hold an id that was renamed'],
            ['nœud de Godot garde un identifiant renommé', 'nœuds de Godot gardent un identifiant renommé'],
          )}
          {t('. Save your scenes there first.', '. Enregistrez-y d’abord vos scènes.')}
        </Notice>
      )}
    </>
  );
}
