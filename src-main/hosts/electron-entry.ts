import { app, BrowserWindow, dialog, Menu, protocol, screen } from 'electron';
import { startDesktop } from './desktop';

// Not awaited: Electron becomes ready only once this module has finished loading.
startDesktop(
  {
    app,
    dialog,
    protocol,
    Menu,
    BrowserWindow,
    workAreas: () => screen.getAllDisplays().map(({ workArea }) => workArea),
  },
  process.argv,
).catch((error: unknown) => {
  dialog.showErrorBox('Hatchery', String(error));
  app.exit(2);
});
