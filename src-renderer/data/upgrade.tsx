import type { ReactNode } from 'react';
import { dotted } from '../../src-shared/change/path';
import { previewUpgrade } from '../../src-shared/checks/upgrade';
import { contextOf } from '../../src-shared/data/draft/schemas';
import { LATEST_SCHEMA } from '../../src-shared/data/format';
import { placeWords } from '../../src-shared/data/words';
import { currentT } from '../project/preferences';
import { useProjectContext, useSession } from '../project/session';
import { Notice } from '../ui/Notice';
import { useWording } from './edit';
import { proposeChange } from './proposal';

function UpgradeIntro(): ReactNode {
  const wording = useWording();
  const { data, t } = wording;
  const gaining = previewUpgrade(data, useProjectContext())?.gaining ?? [];
  return (
    <>
      <p>
        {t(
          `Schema ${LATEST_SCHEMA} adds branches, OR, rolls, jumps between scenes, things to use, your own items, free ids, and maps. Publish it only once your game’s engine reads it, as Hatchery’s Godot addon does.`,
          `Le schéma ${LATEST_SCHEMA} ajoute les branches, le OU, les tirages, les sauts entre scènes, les objets à utiliser, votre propre inventaire, les identifiants libres et les cartes. Ne le publiez que si le moteur du jeu le lit, comme le fait l’extension Godot de Hatchery.`,
        )}
      </p>
      {gaining.length === 0 ? (
        <Notice tone="success">
          {t(
            'No field gains a meaning: the game plays as before.',
            'Aucun champ ne change de sens : le jeu se joue comme avant.',
          )}
        </Notice>
      ) : (
        <Notice tone="warning">
          {t(
            'These fields mean nothing today, and would gain a meaning:',
            'Ces champs n’ont pas de sens aujourd’hui, et en prendraient un :',
          )}
          <ul>
            {gaining.map((path) => (
              <li key={dotted(path)}>{placeWords(wording, path).join(' › ')}</li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}

export function askToUpgrade(): void {
  const t = currentT();
  void proposeChange({
    title: t(`Upgrade to schema ${LATEST_SCHEMA}`, `Passer au schéma ${LATEST_SCHEMA}`),
    verb: t('Upgrade the draft', 'Mettre le brouillon à niveau'),
    allowErrors: true,
    intro: <UpgradeIntro />,
    change: (draft) => previewUpgrade(draft, contextOf(draft, useSession.getState().projectContext))?.upgraded ?? draft,
  });
}
