import { installCommand } from '../../src-main/hosts/desktop-command';

// What the app's menu does, with Node in Electron's place.
console.log(await installCommand((english) => english));
