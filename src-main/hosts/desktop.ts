import { resolve } from 'node:path';
import * as z from 'zod';
import { toFailure } from '../../src-shared/messages/failure';
import { type Translate, translators } from '../../src-shared/messages/language';
import { UserFile } from '../project/user-file';
import type { DesktopApi, DesktopWindow } from './desktop-api';
import { installCommand } from './desktop-command';
import { contextMenuTemplate, menuTemplate } from './desktop-menu';
import { createHandler } from './handler';
import { Studio } from './studio';

const PAGE = 'app://studio/';

const windowFile = new UserFile(
  'window.json',
  z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() }),
);

function createWindow({ BrowserWindow, dialog, Menu, workAreas }: DesktopApi, t: Translate): DesktopWindow {
  const last = windowFile.read();
  // The screen that it was on may have been unplugged since.
  const isInView =
    last &&
    workAreas().some(
      ({ x, y, width, height }) =>
        last.x < x + width && last.x + last.width > x && last.y >= y - 20 && last.y < y + height,
    );
  const window = new BrowserWindow({
    width: last?.width ?? 1440,
    height: last?.height ?? 900,
    ...(isInView && { x: last.x, y: last.y }),
    minWidth: 900,
    minHeight: 560,
    title: 'Hatchery',
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: true },
  });
  if (last?.maximized) window.maximize();
  const contents = window.webContents;
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.session.setPermissionRequestHandler((_contents, permission, grant) =>
    grant(permission === 'clipboard-sanitized-write'),
  );
  contents.on('will-navigate', (event) => {
    if (!event.url.startsWith(PAGE)) event.preventDefault();
  });
  contents.on('context-menu', (_event, clicked) => {
    const template = contextMenuTemplate(contents, clicked, t);
    if (template.length > 0) Menu.buildFromTemplate(template).popup();
  });
  contents.on('will-prevent-unload', (event) => {
    const answer = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: t('Some work could not be saved.', 'Du travail n’a pas pu être enregistré.'),
      detail: t(
        'A recovery copy is kept, and comes back when you open this project again. A text that a field shows as invalid is not in it.',
        'Une copie de secours est gardée, et reviendra à la prochaine ouverture de ce projet. Un texte qu’un champ signale comme invalide n’y figure pas.',
      ),
      buttons: [t('Stay', 'Rester'), t('Leave', 'Quitter')],
      defaultId: 0,
      cancelId: 0,
    });
    // Preventing this event is what lets the page go.
    if (answer === 1) event.preventDefault();
  });
  return window;
}

/** Chromium names a dictionary `fr` or `pt-BR`, where a game may say `fr_CA` or `pt_BR`. macOS picks by itself. */
function checkSpellingIn(languages: readonly string[], { webContents: { session } }: DesktopWindow): void {
  const available = session.availableSpellCheckerLanguages;
  const dictionaries = languages.flatMap((language) => {
    const [base = ''] = language.split(/[-_]/);
    return [language.replace('_', '-'), base === 'en' ? 'en-US' : base].find((name) => available.includes(name)) ?? [];
  });
  if (dictionaries.length > 0) session.setSpellCheckerLanguages([...new Set(dictionaries)]);
}

/** The desktop host: one window on the same handler that the browser reaches. */
export async function startDesktop(electron: DesktopApi, argv: readonly string[]): Promise<void> {
  const { app, protocol, dialog, Menu } = electron;
  const argument = argv.filter((word) => !word.startsWith('-'))[app.isPackaged ? 1 : 2];
  const folder = argument && resolve(argument);
  if (!app.requestSingleInstanceLock({ folder })) return app.quit();
  protocol.registerSchemesAsPrivileged([
    { scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true, stream: true } },
  ]);
  await app.whenReady();

  const t = translators[app.getLocale().startsWith('fr') ? 'fr' : 'en'];
  const window = createWindow(electron, t);
  const pickFolder = async (): Promise<string | undefined> =>
    (await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] })).filePaths[0];
  const studio = new Studio({
    host: 'desktop',
    pickFolder,
    onOpen: (project) => checkSpellingIn(project.languages(), window),
  });
  const handler = createHandler(studio);
  protocol.handle('app', (request) =>
    request.url.startsWith(PAGE) ? handler(request) : new Response(null, { status: 404 }),
  );

  // Loading is refused where the user chooses to stay with unsaved work.
  const load = (search = ''): Promise<void> => window.loadURL(PAGE + search).catch(() => undefined);
  const open = async (wanted: string | undefined, reviewer = false): Promise<void> => {
    if (wanted === undefined) return;
    await studio.openOrReport(wanted, reviewer);
    await load();
  };
  const offerCommand = (): void =>
    void installCommand(t).then(
      (message) => dialog.showMessageBox(window, { type: 'info', message }),
      (error: unknown) => dialog.showMessageBox(window, { type: 'error', message: t(toFailure(error).words) }),
    );
  const actions = {
    openFolder: (reviewer: boolean) => void pickFolder().then((picked) => open(picked, reviewer)),
    showFirstScreen: () => void load('?project=none'),
    installCommand: app.isPackaged ? offerCommand : undefined,
  };
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(window.webContents, actions, t)));

  let remembering: Promise<void> | undefined;
  let isClosed = false;
  app.on('second-instance', (_event, _argv, _folder, data) => {
    if (isClosed) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    void open(z.object({ folder: z.string() }).safeParse(data).data?.folder);
  });
  window.on('close', () => {
    remembering = windowFile.write({ ...window.getNormalBounds(), maximized: window.isMaximized() });
  });
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', (event) => {
    if (isClosed) return;
    // Saves under way finish first.
    event.preventDefault();
    isClosed = true;
    // Electron counts as quitting until this event's microtasks have run, and ignores a quit until then.
    void Promise.allSettled([remembering, studio.close()]).then(() => setImmediate(() => app.quit()));
  });
  await (folder ? open(folder) : load());
}
