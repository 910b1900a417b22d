import type { ReactNode } from 'react';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';

/** Offered when a publishing was refused for the game's addon. */
export function OldAddonNotice({ onUpdate }: { onUpdate(): void }): ReactNode {
  const t = useT();
  return (
    <Notice
      tone="warning"
      actions={
        <Button onClick={onUpdate}>{t('Update the addon and publish', 'Mettre l’extension à jour et publier')}</Button>
      }
    >
      {t(
        'Nothing was published: the Godot addon in your game is too old to play these changes. Players’ saves keep working after the update. If the project is open in Godot, reload it then.',
        'Rien n’a été publié : l’extension Godot de votre jeu est trop ancienne pour jouer ces modifications. Les sauvegardes des joueurs fonctionnent toujours après la mise à jour. Si le projet est ouvert dans Godot, rechargez-le ensuite.',
      )}
    </Notice>
  );
}
