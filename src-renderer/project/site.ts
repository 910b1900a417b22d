import { missingFile } from '../../src-shared/messages/failure';
import { type Site, siteSchema } from '../../src-shared/project/site';

/** A static site has no handler. Its data comes in scripts, the one thing that a page opened from the disk may load. */
export const site: Site | undefined = siteSchema.optional().parse(Reflect.get(globalThis, 'hatcherySite'));

export async function siteSound(sounds: Site['sounds'], path: string): Promise<ArrayBuffer> {
  const file = new Map(sounds).get(path.normalize('NFC'));
  const script = document.createElement('script');
  if (file !== undefined) {
    await new Promise((done) => {
      Object.assign(script, { src: file, onload: done, onerror: done });
      document.head.append(script);
    });
    script.remove();
  }
  if (script.dataset.sound === undefined) throw missingFile(path);
  return Uint8Array.from(atob(script.dataset.sound), (char) => char.charCodeAt(0)).buffer;
}
