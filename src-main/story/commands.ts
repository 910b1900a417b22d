import { dotted } from '../../src-shared/change/path';
import { previewUpgrade } from '../../src-shared/checks/upgrade';
import { reportOf } from '../../src-shared/data/finding';
import { schemaVersionOf } from '../../src-shared/data/format';
import { draftOf } from '../data/draft';
import { projectContextOf } from '../data/project-context';
import type { Command, Invocation, Outcome } from '../project/command';

async function upgrade(call: Invocation): Promise<Outcome> {
  const project = call.project();
  const { value, version } = draftOf(project).read();
  const preview = previewUpgrade(value, projectContextOf(project, value));
  if (!preview)
    return {
      json: { upgraded: false, fields: [], findings: [] },
      text: `The project is already in schema ${schemaVersionOf(value)}.`,
    };
  const upgraded = !call.flag('preview');
  if (upgraded) await draftOf(project).update(() => preview.upgraded, version);
  const [fields, findings] = [preview.gaining.map((path) => ({ at: dotted(path) })), preview.newErrors.map(reportOf)];
  const text = [
    fields.length === 0
      ? 'No field gains a meaning: the game plays as before.'
      : 'These fields mean nothing today, and gain a meaning:',
    ...fields.map(({ at }) => `  ${at}`),
    ...(findings.length > 0 ? ['These errors appear, and must be mended before publishing:'] : []),
    ...findings.map(({ at, message }) => `  ${at}: ${message}`),
    upgraded
      ? `The draft is in schema ${schemaVersionOf(preview.upgraded)}. Publish it once the game's engine reads that schema.`
      : 'Nothing was written.',
  ];
  return { json: { upgraded, fields, findings }, text: text.join('\n') };
}

export const commands: readonly Command[] = [
  {
    usage: 'upgrade <dir>',
    summary: 'move the draft to the next schema, and list every field that gains a meaning',
    options: { '--preview': 'only list them' },
    masterOnly: true,
    run: upgrade,
  },
];
