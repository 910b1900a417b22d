import type { JsonObject } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { type Difference, differences } from '../../src-shared/data/review';
import { missedRenames } from '../../src-shared/levels/mentions';
import { withLevels } from '../../src-shared/levels/sync';
import { translators } from '../../src-shared/messages/language';
import { draftOf } from '../data/draft';
import { masterOf } from '../data/master';
import type { Invocation, Outcome } from '../project/command';
import { rewriteNodeIds } from './rewrite';
import { sourcesOf } from './sources';

export async function sync(call: Invocation): Promise<Outcome> {
  const [project, isPreview] = [call.project(), call.flag('preview')];
  const { placed, mentions, unreadable } = sourcesOf(project);
  const [draft, master] = [draftOf(project), masterOf(project).data];
  let changes: readonly Difference[] = [];
  const change = (data: JsonObject): JsonObject => {
    const synced = withLevels(data, master, placed);
    changes = differences(data, synced);
    return synced;
  };
  change(draft.read().value);
  if (!isPreview && changes.length > 0) await draft.add(change);
  const missed = missedRenames(master, mentions);
  const rewritten = call.flag('rewrite') && !isPreview ? await rewriteNodeIds(project, missed) : [];
  const count = (n: number, noun: string): string => translators.en.count(n, [noun, `${noun}s`], [noun, noun]);
  const outcome = isPreview ? 'to make in the draft' : 'in the draft';
  return {
    json: {
      nodes: placed.length,
      changes: changes.map(({ path, kind, after }) => ({ at: dotted(path), kind, after: after ?? null })),
      outdated: rewritten.length > 0 ? 0 : missed.length,
      rewritten,
      unreadable: unreadable.map(({ file, failure }) => ({ file, message: failure.words.en })),
    },
    text: [
      ...unreadable.map(({ failure }) => `skipped ${failure.words.en}`),
      ...changes.map(({ kind, path }) => `${kind} ${dotted(path)}`),
      ...rewritten.map((file) => `rewrote ${file}`),
      `${count(placed.length, 'node')} read, ${count(changes.length, 'change')} ${outcome}.`,
      ...(missed.length > 0 && rewritten.length === 0
        ? [`An id was renamed since, in ${count(missed.length, 'node')}. --rewrite writes the new one in the scenes.`]
        : []),
    ].join('\n'),
    status: unreadable.length > 0 ? 1 : 0,
  };
}
