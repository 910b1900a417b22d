import { type ReactNode, useMemo, useState } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { publishDraft, settleClashes } from '../../src-shared/data/api';
import { SCHEMAS_KEY } from '../../src-shared/data/collections';
import { dropSchema } from '../../src-shared/data/draft/schema-needs';
import { schemaClashes, schemasOf, settleSchemas } from '../../src-shared/data/draft/schemas';
import { isError } from '../../src-shared/data/finding';
import { readGame } from '../../src-shared/data/game';
import { takeoversIn } from '../../src-shared/data/reused-ids';
import { type Difference, dropDifference } from '../../src-shared/data/review';
import { adoptRename, dropRename, likelyRename, type Review, reviewOf } from '../../src-shared/data/review-renames';
import { OLD_ADDON } from '../../src-shared/godot/api';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { OldAddonNotice } from '../godot/OldAddonNotice';
import { draftDocument, planDocument } from '../project/documents';
import { Outlet } from '../project/features';
import { currentT, useT } from '../project/preferences';
import {
  refreshMaster,
  refreshProjectContext,
  useDraftData,
  usePublishedSchemas,
  useSession,
} from '../project/session';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Checkbox } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { toast, toastFailure } from '../ui/toast';
import { useAttempt } from '../ui/use-attempt';
import { ConflictDialog } from './ConflictDialog';
import { Differences } from './Differences';
import { FindingList } from './FindingList';
import { useFindings } from './findings';
import { usePart } from './use-part';

export function useUnpublished(): Review {
  const master = useSession((state) => state.master.data);
  const draft = useDraftData();
  const schemas = usePublishedSchemas();
  return useMemo(() => reviewOf(master, draft, schemas), [master, draft, schemas]);
}

async function savedVersion(): Promise<string> {
  const reviewed = draftDocument.value;
  // The plan's saved runs follow the publishing, so it must be on the disk too.
  await Promise.all([draftDocument.sync(), planDocument.sync()]);
  const { failure, unsaved, value } = draftDocument.use.getState();
  if (failure) throw failure;
  if (unsaved || value !== reviewed)
    throw new Failure(
      'version_conflict',
      phrase('The draft has just changed. Look it over again.', 'Le brouillon vient de changer. Relisez-le.'),
    );
  return draftDocument.version;
}

async function publish(only: string[] | undefined, updateAddon: boolean): Promise<void> {
  const { published, notice } = await call(publishDraft, { version: await savedVersion(), only, updateAddon }).finally(
    // The schemas first, or a new collection would be unknown for a moment.
    () => refreshProjectContext().finally(refreshMaster),
  );
  if (notice) toast(currentT()(notice), { tone: 'danger' });
  if (published) return;
  throw new Failure(
    'invalid',
    phrase('The draft has errors, so nothing was published.', 'Le brouillon a des erreurs : rien n’a été publié.'),
  );
}

export function PublishDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const [master, draft, review] = [useSession((state) => state.master.data), useDraftData(), useUnpublished()];
  const { before, list } = review;
  const { nextMaster, part, choice } = usePart(master, draft, list);
  const findings = useFindings(nextMaster);
  const schemas = usePublishedSchemas();
  const [undoDrops, setUndoDrops] = useState<readonly (() => void)[]>([]);
  const drop = (difference: Difference): void => {
    const [section, name] = difference.path;
    const without = (data: JsonObject): JsonObject => {
      if (difference.kind === 'renamed') return dropRename(data, schemasOf(data, schemas), difference);
      return section === SCHEMAS_KEY && typeof name === 'string'
        ? dropSchema({ master, draft: data, schemas }, name)
        : dropDifference(before, data, difference);
    };
    if (draftDocument.edit(without)) setUndoDrops([...undoDrops, draftDocument.revertOfLastEdit()]);
  };
  const tables = useSession((state) => state.projectContext.tables);
  const askIfRenamed = (difference: Difference): ReactNode => {
    const rename = likelyRename(review, draft, difference, tables);
    if (!rename) return null;
    const adopt = (): unknown => draftDocument.edit((data) => adoptRename(data, schemasOf(data, schemas), rename));
    return (
      <Notice actions={<Button onClick={adopt}>{t('Yes, it is a rename', 'Oui, c’est un renommage')}</Button>}>
        {t(
          `Is “${rename.to}” this record under a new id? If so, saved runs and players’ saves can follow it.`,
          `« ${rename.to} » est-il cette fiche sous un nouvel identifiant ? Les parcours et les sauvegardes des joueurs pourraient la suivre.`,
        )}
      </Notice>
    );
  };
  const clashes = [...draftDocument.use((state) => state.clashes), ...schemaClashes(draft, schemas)];
  const { busy, attempt, status, failure } = useAttempt(t('Publishing…', 'Publication…'));
  const [errors, warnings] = [findings.filter(isError), findings.filter((found) => !isError(found))];
  if (clashes.length > 0) {
    return (
      <ConflictDialog
        title={t('The published game changed under the draft', 'Le jeu publié a changé sous le brouillon')}
        sides={[t('The draft', 'Le brouillon'), t('The published game', 'Le jeu publié')]}
        data={draft}
        conflicts={clashes}
        onClose={onClose}
        onSettle={(takesTheirs) => {
          const takeTheirs = clashes.map(({ path }) => path).filter(takesTheirs);
          draftDocument.edit((data) =>
            settleSchemas(data, schemas, ({ path }) => (takesTheirs(path) ? 'theirs' : 'ours')),
          );
          savedVersion()
            .then((version) => call(settleClashes, { version, takeTheirs }))
            .catch(toastFailure)
            .finally(() => draftDocument.refresh());
        }}
      />
    );
  }
  const isPartial = choice.going < choice.count;
  const run = (updateAddon: boolean): void =>
    attempt(async () => {
      await publish(part && [...part.units], updateAddon);
      toast(
        t(
          'Published. The game and the workshop now have these changes.',
          'Publié. Le jeu et l’atelier ont maintenant ces modifications.',
        ),
        { tone: 'success', topic: 'draft' },
      );
      onClose();
    });
  return (
    <Dialog
      wide
      title={t('Review and publish', 'Relire et publier')}
      onClose={onClose}
      actions={
        undoDrops.length > 0 && (
          <span className="row grow" role="status">
            {t.count(
              undoDrops.length,
              ['change discarded', 'changes discarded'],
              ['modification abandonnée', 'modifications abandonnées'],
            )}
            <Button
              onClick={() => {
                undoDrops.at(-1)?.();
                setUndoDrops(undoDrops.slice(0, -1));
              }}
            >
              {undoDrops.length > 1 ? t('Bring the last back', 'Rétablir la dernière') : t('Bring it back', 'Rétablir')}
            </Button>
          </span>
        )
      }
      submit={{
        label: t('Publish', 'Publier'),
        disabled: busy || errors.length > 0 || list.length === 0 || part?.units.size === 0,
        run: () => run(false),
      }}
    >
      {failure?.code === OLD_ADDON ? <OldAddonNotice onUpdate={() => run(true)} /> : status}
      {errors.length > 0 && (
        <section className="stack">
          <Notice tone="danger">
            {t.count(errors.length, ['error blocks', 'errors block'], ['erreur bloque', 'erreurs bloquent'])}{' '}
            {t('publishing. Click one to mend it.', 'la publication. Cliquez pour corriger.')}
          </Notice>
          <FindingList data={draft} findings={errors} onOpen={onClose} />
        </section>
      )}
      {list.length === 0 ? (
        <Notice>
          {t(
            'The draft is the same as the published game: there is nothing to publish.',
            'Le brouillon est identique au jeu publié : il n’y a rien à publier.',
          )}
        </Notice>
      ) : (
        <Outlet name="publishReview" props={{ master: readGame(master), draft: readGame(nextMaster) }} />
      )}
      {takeoversIn(master, nextMaster).map(({ collection, id }) => (
        <Notice key={`${collection}:${id}`}>
          {t(
            `“${id}” is a new record with the id of a deleted one. It inherits nothing from players’ saves.`,
            `« ${id} » est une nouvelle fiche, avec l’identifiant d’une fiche supprimée. Elle n’hérite rien des sauvegardes des joueurs.`,
          )}
        </Notice>
      ))}
      {warnings.length > 0 && (
        <details>
          <summary>
            {t.count(
              warnings.length,
              ['warning, which does not block', 'warnings, which do not block'],
              ['avertissement, non bloquant', 'avertissements, non bloquants'],
            )}
          </summary>
          <FindingList data={draft} findings={warnings} onOpen={onClose} />
        </details>
      )}
      {choice.count > 1 && (
        <Checkbox checked={!isPartial} onChange={choice.tickAll}>
          {isPartial
            ? t(
                `${choice.going} of ${choice.count} go. The others stay in the draft.`,
                `${choice.going} sur ${choice.count} seront publiées. Les autres restent au brouillon.`,
              )
            : t(
                'Everything goes. Untick what should stay in the draft.',
                'Tout sera publié. Décochez ce qui doit rester au brouillon.',
              )}
        </Checkbox>
      )}
      <Differences before={before} after={draft} list={list} choice={choice} onDrop={drop} noteOn={askIfRenamed} />
    </Dialog>
  );
}
