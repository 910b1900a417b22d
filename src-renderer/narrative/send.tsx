import type { ReactNode } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import type { Conflict } from '../../src-shared/change/merge';
import { dotted } from '../../src-shared/change/path';
import { readGame } from '../../src-shared/data/game';
import { unrenumberedUses } from '../../src-shared/data/journal';
import { NO_SCHEMAS } from '../../src-shared/data/project-context';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { Keep } from '../../src-shared/narrative/motifs/merge-sending';
import type { Translation } from '../../src-shared/narrative/motifs/request';
import { markSent } from '../../src-shared/narrative/motifs/sent';
import { translate } from '../../src-shared/narrative/motifs/translate';
import type { Plan } from '../../src-shared/narrative/read-plan';
import { ConflictDialog } from '../data/ConflictDialog';
import { proposeChange } from '../data/proposal';
import { UnrenumberedUses } from '../data/UnrenumberedUses';
import { draftDocument, planDocument } from '../project/documents';
import { Outlet } from '../project/features';
import { currentT, useT } from '../project/preferences';
import { showDialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { toastFailure } from '../ui/toast';
import { boardTitle } from './exports';
import { current, projectLanguages } from './on-screen';

function Remarks({ plan, translation: { leftOut, remarks } }: { plan: Plan; translation: Translation }): ReactNode {
  const t = useT();
  const lines = [
    ...[...leftOut].map(([idea, words]) => ({ idea, text: t('Not sent. ', 'Non envoyée. ') + t(words) })),
    ...remarks.map(({ idea, words }) => ({ idea, text: t(words) })),
  ];
  return (
    lines.length > 0 && (
      <Notice tone={leftOut.size > 0 || remarks.some(({ kind }) => kind !== 'assumed') ? 'warning' : 'neutral'}>
        <ul className="plain-list">
          {lines.map(({ idea, text }) => (
            <li key={`${idea} ${text}`}>
              <strong>{plan.ideas.get(idea)?.title}</strong> — {text}
            </li>
          ))}
        </ul>
      </Notice>
    )
  );
}

/** The author's choice for each conflict. Undefined if they close the dialog. */
function settle(data: JsonObject, conflicts: readonly Conflict[]): Promise<Keep | undefined> {
  const t = currentT();
  const asked = new Set(conflicts.map(({ path }) => dotted(path)));
  return new Promise((resolve) =>
    showDialog((close) => (
      <ConflictDialog
        title={t('Changed both here and in the data manager', 'Modifié ici et dans le gestionnaire')}
        sides={[t('In the data manager', 'Dans le gestionnaire'), t('In the ideas', 'Dans les idées')]}
        data={data}
        conflicts={conflicts}
        onSettle={(takesTheirs) => {
          close();
          resolve(({ path }) => (asked.has(dotted(path)) && takesTheirs(path) ? 'theirs' : 'ours'));
        }}
        onClose={() => {
          close();
          resolve(undefined);
        }}
      />
    )),
  );
}

let isSending = false;

async function send(): Promise<void> {
  const { game: master, plan, board, t } = current();
  const [story, title, first] = [board.storyKey ?? '', boardTitle(current()), draftDocument.value];
  const against = (draft: JsonObject): Translation =>
    translate({ game: readGame(draft), plan, story, languages: projectLanguages(), purpose: 'send' });
  let shown = against(first);
  const keep = shown.conflicts.length > 0 ? await settle(first, shown.conflicts) : undefined;
  if (shown.conflicts.length > 0 && !keep) return;
  const applied = await proposeChange({
    title: t(`Send “${title}” to the draft`, `Envoyer « ${title} » au brouillon`),
    verb: t('Add to the draft', 'Ajouter au brouillon'),
    // A later sending may change nothing in the draft. It is still accepted, so that its conflicts are not asked again.
    allowNoChange: shown.sending.rank > 1 && Object.keys(shown.sending.ideas).length > 0,
    summary: (after, before) => (
      <Outlet name="storyChanges" props={{ before: readGame(before), after: readGame(after) }} />
    ),
    intro: <Remarks plan={plan} translation={shown} />,
    outlook: (data, before) =>
      shown.quest !== undefined && (
        <>
          <UnrenumberedUses uses={unrenumberedUses(before, data, NO_SCHEMAS, shown.quest)} />
          <Outlet name="questOutlook" props={{ data, questId: shown.quest }} />
        </>
      ),
    change(draft) {
      if (draft === first) return shown.applied(keep);
      shown = against(draft);
      if (shown.conflicts.length === 0) return shown.applied();
      throw new Failure(
        'stale_change',
        phrase(
          'The draft now clashes with the ideas. Close this, and send again to choose.',
          'Le brouillon contredit désormais les idées. Fermez, puis renvoyez pour choisir.',
        ),
      );
    },
  });
  // Not an undo step: undoing in the workshop does not take the records back out of the draft.
  if (applied) planDocument.note((data) => markSent(data, shown.sending, master.data));
}

/** Hands the data manager a change to show. The workshop itself only notes, in the plan, what was sent. */
export async function sendToDraft(): Promise<void> {
  if (isSending) return;
  isSending = true;
  await send().catch(toastFailure);
  isSending = false;
}
