import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';
import type { DesktopApi, DesktopWindow } from '../../src-main/hosts/desktop-api';

type ProtocolHandler = Parameters<Electron.Protocol['handle']>[1];
type OpenHandler = Parameters<Electron.WebContents['setWindowOpenHandler']>[0];
type PermissionHandler = Parameters<Electron.Session['setPermissionRequestHandler']>[0];

const DICTIONARIES = ['de', 'en-GB', 'en-US', 'fr', 'pt', 'pt-BR'];

/** Plays Electron's part for the desktop host, and notes what was asked of it. `tsc` checks it against Electron's types. */
export function electronStandIn({ isFirstInstance = true, locale = 'en-GB' } = {}) {
  const seen = {
    schemes: [] as Electron.CustomScheme[],
    handlers: new Map<string, ProtocolHandler>(),
    menu: [] as Electron.MenuItemConstructorOptions[],
    windows: [] as StandInWindow[],
    scripts: [] as string[],
    popups: [] as Electron.MenuItemConstructorOptions[][],
    messages: [] as string[],
    dialogParents: [] as object[],
    spelling: { languages: [] as string[], replacements: [] as string[], learnt: [] as string[] },
    hasQuit: false,
    isReady: false,
    onOpen: undefined as OpenHandler | undefined,
    onPermission: null as PermissionHandler,
  };
  const user = { folders: [] as string[], button: 0 };

  class StandInWindow extends EventEmitter implements DesktopWindow {
    readonly urls: string[] = [];
    maximized = false;
    focused = false;
    bounds: Electron.Rectangle = { x: 0, y: 0, width: 800, height: 600 };
    readonly webContents = Object.assign(new EventEmitter(), {
      setWindowOpenHandler: (handler: OpenHandler) => void Object.assign(seen, { onOpen: handler }),
      executeJavaScript: async (code: string) => seen.scripts.push(code) < 0,
      undo: () => undefined,
      redo: () => undefined,
      replaceMisspelling: (word: string) => void seen.spelling.replacements.push(word),
      session: {
        availableSpellCheckerLanguages: DICTIONARIES,
        setSpellCheckerLanguages(languages: string[]) {
          const unknown = languages.find((language) => !DICTIONARIES.includes(language));
          if (unknown) throw new Error(`Invalid language code provided: "${unknown}" is not a valid language code`);
          seen.spelling.languages = languages;
        },
        addWordToSpellCheckerDictionary: (word: string) => seen.spelling.learnt.push(word) > 0,
        setPermissionRequestHandler: (handler: PermissionHandler) =>
          void Object.assign(seen, { onPermission: handler }),
      },
    });

    constructor(readonly options: Electron.BrowserWindowConstructorOptions) {
      super();
      if (!seen.isReady) throw new Error('Cannot create BrowserWindow before app is ready');
      seen.windows.push(this);
    }

    loadURL = async (url: string) => void this.urls.push(url);
    getNormalBounds = () => this.bounds;
    isMaximized = () => this.maximized;
    maximize = () => void Object.assign(this, { maximized: true });
    isMinimized = () => false;
    restore = () => undefined;
    focus = () => void Object.assign(this, { focused: true });
  }

  // As Browser::Quit and Browser::NotifyAndShutdown, in Electron's shell/browser/browser.cc. The windows close, then
  // `will-quit` is sent from a native task, whose microtasks run before a prevented quit stops counting as under way.
  let isQuitting = false;
  let openWindows: StandInWindow[] | undefined;
  function quit(): void {
    if (isQuitting) return;
    isQuitting = true;
    openWindows ??= [...seen.windows];
    for (const window of openWindows.splice(0)) window.emit('close');
    let isPrevented = false;
    const preventDefault = (): void => {
      isPrevented = true;
    };
    setImmediate(() => app.emit('will-quit', { preventDefault }));
    setImmediate(() => {
      if (isPrevented) isQuitting = false;
      else seen.hasQuit = true;
    });
  }

  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    requestSingleInstanceLock: () => isFirstInstance,
    whenReady: async () => void Object.assign(seen, { isReady: true }),
    quit,
    getLocale: () => locale,
  });

  const electron: DesktopApi = {
    app,
    BrowserWindow: StandInWindow,
    workAreas: () => [{ x: 0, y: 0, width: 1920, height: 1080 }],
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        if (seen.isReady) throw new Error('protocol.registerSchemesAsPrivileged should be called before app is ready');
        seen.schemes.push(...schemes);
      },
      handle: (scheme, handler) => void seen.handlers.set(scheme, handler),
    },
    dialog: {
      async showOpenDialog(parent) {
        seen.dialogParents.push(parent);
        return { canceled: user.folders.length === 0, filePaths: user.folders };
      },
      async showMessageBox(parent, { message }) {
        seen.dialogParents.push(parent);
        seen.messages.push(message);
      },
      showMessageBoxSync(parent) {
        seen.dialogParents.push(parent);
        return user.button;
      },
    },
    Menu: {
      buildFromTemplate: (template) => ({ template, popup: () => void seen.popups.push(template) }),
      setApplicationMenu: (menu) => void Object.assign(seen, { menu: menu && 'template' in menu && menu.template }),
    },
  };
  return { electron, app, seen, user };
}
