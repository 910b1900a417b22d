import type { MenuItemConstructorOptions } from 'electron';
import type { Translate } from '../../src-shared/messages/language';
import type { ClickedText, DesktopContents } from './desktop-api';

export interface MenuActions {
  openFolder(reviewer: boolean): void;
  showFirstScreen(): void;
  /** Left out where the app runs from a checkout, which has its command already. */
  readonly installCommand: (() => void) | undefined;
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

function clipboardEntries(t: Translate): MenuItemConstructorOptions[] {
  return [
    { role: 'cut', label: t('Cut', 'Couper') },
    { role: 'copy', label: t('Copy', 'Copier') },
    { role: 'paste', label: t('Paste', 'Coller') },
    { role: 'selectAll', label: t('Select all', 'Tout sélectionner') },
  ];
}

/** The right-click menu, which is empty away from any text. */
export function contextMenuTemplate(
  contents: DesktopContents,
  { isEditable, selectionText, misspelledWord, dictionarySuggestions }: ClickedText,
  t: Translate,
): MenuItemConstructorOptions[] {
  if (!isEditable) return clipboardEntries(t).filter(({ role }) => role === 'copy' && selectionText !== '');
  const spelling: MenuItemConstructorOptions[] = [
    ...dictionarySuggestions.map((word) => ({ label: word, click: () => contents.replaceMisspelling(word) })),
    {
      label: t('Add to the dictionary', 'Ajouter au dictionnaire'),
      click: () => contents.session.addWordToSpellCheckerDictionary(misspelledWord),
    },
    { type: 'separator' },
  ];
  return [...(misspelledWord ? spelling : []), ...clipboardEntries(t)];
}

export function menuTemplate(
  contents: DesktopContents,
  actions: MenuActions,
  t: Translate,
): MenuItemConstructorOptions[] {
  const separator = { type: 'separator' } as const;
  const isMac = process.platform === 'darwin';
  const installLabel = t('Install the hatchery command', 'Installer la commande hatchery');
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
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
        ...(actions.installCommand ? [{ label: installLabel, click: actions.installCommand }, separator] : []),
        isMac ? { role: 'close', label: t('Close', 'Fermer') } : { role: 'quit', label: t('Quit', 'Quitter') },
      ],
    },
    {
      label: t('&Edit', 'É&dition'),
      submenu: [
        shortcut(contents, t('Undo', 'Annuler'), 'z', false, () => contents.undo()),
        shortcut(contents, t('Redo', 'Rétablir'), 'z', true, () => contents.redo()),
        separator,
        ...clipboardEntries(t),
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
    ...(isMac ? [{ role: 'windowMenu', label: t('Window', 'Fenêtre') } as const] : []),
  ];
}
