import type { ReactNode } from 'react';
import { dotted } from '../../src-shared/change/path';
import { previewUpgrade } from '../../src-shared/checks/upgrade';
import { contextOf } from '../../src-shared/data/draft/schemas';
import { BASE_SCHEMA, BRANCHING_SCHEMA, formatOf, LATEST_SCHEMA } from '../../src-shared/data/format';
import { placeWords } from '../../src-shared/data/words';
import { draftDocument } from '../project/documents';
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
        {formatOf(data).version > BASE_SCHEMA
          ? t(
              `Schema ${LATEST_SCHEMA} adds expressions, texts and decimals as values, detours, groups of lines, markup and open worlds.`,
              `Le schéma ${LATEST_SCHEMA} ajoute les expressions, les textes et décimaux comme valeurs, les détours, les groupes de répliques, les balises et les mondes ouverts.`,
            )
          : t(
              `Schema ${BRANCHING_SCHEMA} adds branches, OR, rolls, jumps between scenes, things to use, your own items, free ids, and maps. Publish it only once your game’s engine reads it, as Hatchery’s Godot addon does.`,
              `Le schéma ${BRANCHING_SCHEMA} ajoute les branches, le OU, les tirages, les sauts entre scènes, les objets à utiliser, votre propre inventaire, les identifiants libres et les cartes. Ne le publiez que si le moteur du jeu le lit, comme le fait l’extension Godot de Hatchery.`,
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
  const next = formatOf(draftDocument.value).version + 1;
  void proposeChange({
    title: t(`Upgrade to schema ${next}`, `Passer au schéma ${next}`),
    verb: t('Upgrade the draft', 'Mettre le brouillon à niveau'),
    allowErrors: true,
    intro: <UpgradeIntro />,
    change: (draft) => previewUpgrade(draft, contextOf(draft, useSession.getState().projectContext))?.upgraded ?? draft,
  });
}
