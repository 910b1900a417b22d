import { spawnSync } from 'node:child_process';
import { findChromium } from './chromium';

const APT = ['apt-get update && apt-get install -y chromium chromium-headless-shell', 'apt-get install -y chromium'];
const ways = process.getuid?.() === 0 ? APT : [];
for (const command of process.env.HATCHERY_CHROMIUM ? [] : [...ways, 'npx playwright install chromium']) {
  if (findChromium()) break;
  console.error(`No Chromium was found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
}
if (!findChromium()) {
  console.error(
    'The browser tests need Chromium. Install it (on Debian: apt-get install chromium), or set HATCHERY_CHROMIUM to its path.',
  );
  process.exit(1);
}
