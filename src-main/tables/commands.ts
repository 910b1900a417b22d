import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'adopt <dir>',
    summary: 'take a game’s resources, JSON tables and sounds, each staying in its own files',
    options: {
      '--dry-run': 'list them, and write nothing',
      '--also <names...>': 'take these too, of those that are not plainly tables',
    },
    masterOnly: true,
    async run(call) {
      const { tablesSection } = await import('./adopt-section');
      const { soundsSection } = await import('../audio/adopt');
      const { dialogueSection } = await import('../script/offer');
      const folder = call.argument('dir');
      const sections = [tablesSection(folder, call.list('also') ?? []), soundsSection(folder), dialogueSection(folder)];
      const skipped = sections.flatMap((section) => section.skipped);
      const lines = [...sections.flatMap((section) => section.lines), ...skipped.map((why) => `skipped ${why}`)];
      if (sections.every(({ count, earlier }) => count + earlier === 0)) {
        const words = [`There is no table or sound to adopt in ${folder}. Nothing was written.`, ...lines].join('\n');
        throw new Failure('not_found', phrase(words, words), { refusal: true });
      }
      const isDry = call.flag('dry-run');
      if (!isDry) for (const section of sections) await section.take();
      const isNew = sections.some(({ count }) => count > 0);
      const outcome = !isNew
        ? 'No new table or sound.'
        : isDry
          ? 'Nothing was written.'
          : 'hatchery.json lists them. Their files are unchanged.';
      return {
        json: { ...Object.fromEntries(sections.flatMap(({ json }) => Object.entries(json))), skipped },
        text: [...lines, outcome].join('\n'),
      };
    },
  },
];
