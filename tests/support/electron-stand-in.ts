import { EventEmitter } from 'node:events';
import type * as Electron from 'electron';
import type { DesktopApi, DesktopWindow } from '../../src-main/hosts/desktop-api';

type ProtocolHandler = Parameters<Electron.Protocol['handle']>[1];
type OpenHandler = Parameters<Electron.WebContents['setWindowOpenHandler']>[0];
type PermissionHandler = Parameters<Electron.Session['setPermissionRequestHandler']>[0];

/** Plays Electron's part for the desktop host, and notes what was asked of it. `tsc` checks it against Electron's types. */
export function electronStandIn({ isFirstInstance = true, locale = 'en-GB' } = {}) {
  const seen = {
    schemes: [] as Electron.CustomScheme[],
    handlers: new Map<string, ProtocolHandler>(),
    menu: [] as Electron.MenuItemConstructorOptions[],
    windows: [] as StandInWindow[],
    scripts: [] as string[],
    quits: 0,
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
      session: {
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

  const app = Object.assign(new EventEmitter(), {
    isPackaged: true,
    requestSingleInstanceLock: () => isFirstInstance,
    whenReady: async () => void Object.assign(seen, { isReady: true }),
    quit: () => void seen.quits++,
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
      showOpenDialog: async () => ({ canceled: user.folders.length === 0, filePaths: user.folders }),
      showMessageBoxSync: () => user.button,
    },
    Menu: {
      buildFromTemplate: (template) => Object.assign(seen, { menu: template }),
      setApplicationMenu: () => undefined,
    },
  };
  return { electron, app, seen, user };
}
