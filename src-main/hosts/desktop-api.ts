import type * as Electron from 'electron';

type Listens<Name extends string, Arguments extends unknown[]> = {
  on(event: Name, listener: (...args: Arguments) => void): unknown;
};
type Preventable = Pick<Electron.Event, 'preventDefault'>;

export type ClickedText = Pick<
  Electron.ContextMenuParams,
  'isEditable' | 'selectionText' | 'misspelledWord' | 'dictionarySuggestions'
>;

export type DesktopContents = Pick<
  Electron.WebContents,
  'setWindowOpenHandler' | 'executeJavaScript' | 'undo' | 'redo' | 'replaceMisspelling'
> &
  Listens<'will-navigate', [Preventable & { url: string }]> &
  Listens<'context-menu', [Preventable, ClickedText]> &
  Listens<'will-prevent-unload', [Preventable]> & {
    readonly session: Pick<
      Electron.Session,
      | 'setPermissionRequestHandler'
      | 'availableSpellCheckerLanguages'
      | 'setSpellCheckerLanguages'
      | 'addWordToSpellCheckerDictionary'
    >;
  };

export type DesktopWindow = Pick<
  Electron.BrowserWindow,
  'loadURL' | 'getNormalBounds' | 'isMaximized' | 'maximize' | 'isMinimized' | 'restore' | 'focus'
> &
  Listens<'close', []> & { readonly webContents: DesktopContents };

/** All that the desktop host asks of Electron, in Electron's own types: the real one and the tests' stand-in both fit it. */
export interface DesktopApi {
  readonly app: Pick<Electron.App, 'requestSingleInstanceLock' | 'whenReady' | 'quit' | 'getLocale' | 'isPackaged'> &
    Listens<'window-all-closed', []> &
    Listens<'will-quit', [Preventable]> &
    Listens<'second-instance', [Preventable, string[], string, unknown]>;
  readonly protocol: Pick<Electron.Protocol, 'registerSchemesAsPrivileged' | 'handle'>;
  readonly dialog: {
    showOpenDialog(parent: object, options: Electron.OpenDialogOptions): Promise<Electron.OpenDialogReturnValue>;
    showMessageBox(parent: object, options: Electron.MessageBoxOptions): Promise<unknown>;
    showMessageBoxSync(parent: object, options: Electron.MessageBoxSyncOptions): number;
  };
  readonly Menu: {
    buildFromTemplate(template: Electron.MenuItemConstructorOptions[]): { popup(): void };
    setApplicationMenu(menu: object | null): void;
  };
  readonly BrowserWindow: new (options: Electron.BrowserWindowConstructorOptions) => DesktopWindow;
  workAreas(): Electron.Rectangle[];
}
