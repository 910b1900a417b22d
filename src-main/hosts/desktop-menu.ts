import type { MenuItemConstructorOptions } from 'electron';
import type { Translate } from '../../src-shared/project/language';
import type { DesktopContents } from './desktop-api';

export interface MenuActions {
  openFolder(reviewer: boolean): void;
  showFirstScreen(): void;
}

/** An entry that stands for one of the page's own shortcuts, so that the menu needs no other way into the page. */
function shortcut(
  contents: DesktopContents,
  label: string,
  key: string,
  shiftKey: boolean,
  unhandled?: () => void,
): MenuItemConstructorOptions {
  const event = JSON.stringify({
    key,
    shiftKey,
    [process.platform === 'darwin' ? 'metaKey' : 'ctrlKey']: true,
    bubbles: true,
    cancelable: true,
  });
  return {
    label,
    accelerator: `CmdOrCtrl+${shiftKey ? 'Shift+' : ''}${key.toUpperCase()}`,
    registerAccelerator: false,
    click: () =>
      void contents
        .executeJavaScript(`document.activeElement.dispatchEvent(new KeyboardEvent('keydown', ${event}))`)
        .then((wasIgnored) => wasIgnored === true && unhandled?.()),
  };
}

export function menuTemplate(
  contents: DesktopContents,
  actions: MenuActions,
  t: Translate,
): MenuItemConstructorOptions[] {
  const separator = { type: 'separator' } as const;
  return [
    ...(process.platform === 'darwin' ? [{ role: 'appMenu' } as const] : []),
    {
      label: t('&File', '&Fichier'),
      submenu: [
        {
          label: t('Open a folder…', 'Ouvrir un dossier…'),
          accelerator: 'CmdOrCtrl+O',
          click: () => actions.openFolder(false),
        },
        { label: t('Open as a reviewer…', 'Ouvrir en relecture…'), click: () => actions.openFolder(true) },
        { label: t('New or recent project…', 'Projet nouveau ou récent…'), click: () => actions.showFirstScreen() },
        separator,
        shortcut(contents, t('Review and publish…', 'Relire et publier…'), 'u', true),
        shortcut(contents, t('Export a site for reviewers…', 'Exporter un site de relecture…'), 'e', true),
        separator,
        { role: 'quit', label: t('Quit', 'Quitter') },
      ],
    },
    {
      label: t('&Edit', 'É&dition'),
      submenu: [
        shortcut(contents, t('Undo', 'Annuler'), 'z', false, () => contents.undo()),
        shortcut(contents, t('Redo', 'Rétablir'), 'z', true, () => contents.redo()),
        separator,
        { role: 'cut', label: t('Cut', 'Couper') },
        { role: 'copy', label: t('Copy', 'Copier') },
        { role: 'paste', label: t('Paste', 'Coller') },
        { role: 'selectAll', label: t('Select all', 'Tout sélectionner') },
      ],
    },
    {
      label: t('&View', '&Affichage'),
      submenu: [
        shortcut(contents, t('Search and commands', 'Recherche et commandes'), 'k', false),
        separator,
        { role: 'zoomIn', label: t('Larger', 'Agrandir') },
        { role: 'zoomOut', label: t('Smaller', 'Réduire') },
        { role: 'resetZoom', label: t('Actual size', 'Taille réelle') },
        { role: 'togglefullscreen', label: t('Full screen', 'Plein écran') },
        { role: 'reload', label: t('Reload', 'Recharger') },
      ],
    },
  ];
}
