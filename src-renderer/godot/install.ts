import { installGodotAddon } from '../../src-shared/godot/api';
import type { Translate } from '../../src-shared/messages/language';
import { call } from '../project/transport';
import { toast, toastFailure } from '../ui/toast';

export function installAddon(t: Translate): void {
  call(installGodotAddon, {}).then(({ written, removed, kept, to_merge }) => {
    const [edited, fresh] = [kept.join(', '), to_merge.join(', ')];
    const sentences = [
      written.length + removed.length + to_merge.length > 0
        ? t(
            'The addon is installed. If the project is open in Godot, reload it.',
            'L’extension est installée. Si le projet est ouvert dans Godot, rechargez-le.',
          )
        : t('The Godot addon is up to date.', 'L’extension Godot est à jour.'),
      edited && t(`Your edits are kept in ${edited}.`, `Vos modifications sont gardées dans ${edited}.`),
      fresh && t(`Merge ${fresh} by hand.`, `Fusionnez ${fresh} à la main.`),
    ];
    toast(sentences.join(' ').trim(), { tone: 'success' });
  }, toastFailure);
}
