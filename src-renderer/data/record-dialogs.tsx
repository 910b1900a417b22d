import { type ReactNode, useMemo, useState } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { sectionOf } from '../../src-shared/data/collections';
import { nameOf, type RecordRef } from '../../src-shared/data/names';
import { namesakesOf, renameWithNamesakes } from '../../src-shared/data/namesakes';
import { deleteRecords, freeId } from '../../src-shared/data/records';
import { builtUsesOf, idRefusal, usesOf } from '../../src-shared/data/uses';
import { mentionsOf, renamesTo } from '../../src-shared/levels/mentions';
import { phrase } from '../../src-shared/messages/language';
import { tableIdRefusal } from '../../src-shared/tables/findings';
import { GameUses } from '../godot/GameUses';
import { rewrite, useLevels, useMentions } from '../godot/levels';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { useFollowedIds } from '../project/record-moves';
import { navigate, openRecord, recordRoute } from '../project/route';
import { useProjectContext } from '../project/session';
import { FileMentions, useFileMentions } from '../tables/FileMentions';
import { Dialog, showDialog } from '../ui/Dialog';
import { Checkbox, Select } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { useWording } from './edit';
import { Namesakes } from './Namesakes';
import { namesInTable, withNamedRecord } from './record-actions';
import { personNamed, personOptions, withPerson } from './rooms/people';
import { UseList } from './UseList';

export function IdField({
  id,
  problem,
  onChange,
}: {
  id: string;
  problem: string | undefined;
  onChange(id: string): void;
}): ReactNode {
  const t = useT();
  return (
    <>
      <label className="stack">
        <span className="muted">
          {t('Id, as the game’s code names it', 'Identifiant, tel que le code du jeu le nomme')}
        </span>
        <input
          className="input mono"
          spellCheck={false}
          aria-invalid={problem !== undefined}
          value={id}
          onChange={({ target }) => onChange(target.value)}
        />
      </label>
      {problem && <Notice tone="danger">{problem}</Notice>}
    </>
  );
}

function CreateDialog({
  collection,
  fields,
  onClose,
}: {
  collection: string;
  fields: JsonObject;
  onClose(): void;
}): ReactNode {
  const { data, t } = useWording();
  const projectContext = useProjectContext();
  const [name, setName] = useState('');
  const [typedId, setTypedId] = useState<string>();
  const hasNames = namesInTable(data, collection) !== 'none';
  const id = typedId ?? (hasNames && name.trim() === '' ? '' : freeId(data, collection, name));
  const refusal =
    id === ''
      ? undefined
      : (idRefusal(data, { collection, id }) ?? tableIdRefusal(projectContext, { collection, id }, 'create'));
  const kind = t(sectionOf(collection)?.one ?? phrase('Record', 'Fiche'));
  const [picked, setPicked] = useState<string>();
  const person = collection === 'room_elements' ? (picked ?? personNamed(data, name, t)) : undefined;
  const create = (draft: JsonObject): JsonObject => {
    const [made, link] = withPerson(draft, person, name.trim() || id);
    return withNamedRecord(made, { collection, id }, name.trim(), { ...fields, ...link });
  };
  const run = (): void => {
    onClose();
    if (draftDocument.edit(create)) openRecord(collection, id, collection === 'story_scenes' ? ['steps'] : []);
  };
  return (
    <Dialog
      title={t(`New ${kind.toLowerCase()}`, `Créer : ${kind.toLowerCase()}`)}
      onClose={onClose}
      submit={{ label: t('Create', 'Créer'), disabled: id === '' || refusal !== undefined, run }}
    >
      {hasNames && (
        <label className="stack">
          <span className="muted">{t('Name', 'Nom')}</span>
          <input className="input" value={name} onChange={({ target }) => setName(target.value)} />
        </label>
      )}
      {person !== undefined && (
        <div className="stack">
          <span className="muted">{t('It stands for', 'Il représente')}</span>
          <Select
            label={t('It stands for', 'Il représente')}
            value={person}
            options={personOptions(data, t)}
            onChange={setPicked}
          />
        </div>
      )}
      <IdField id={id} problem={refusal && t(refusal.words)} onChange={setTypedId} />
    </Dialog>
  );
}

export function askToCreate(collection: string, fields: JsonObject = {}): void {
  showDialog((close) => <CreateDialog collection={collection} fields={fields} onClose={close} />);
}

function RenameDialog({ chosen, onClose }: { chosen: RecordRef; onClose(): void }): ReactNode {
  const { data, schemas, t } = useWording();
  const { collection } = chosen;
  const [oldId = ''] = useFollowedIds(collection, [chosen.id]);
  const record = { collection, id: oldId };
  const namesakes = useMemo(
    () => namesakesOf(data, schemas, { collection, id: oldId }),
    [data, schemas, collection, oldId],
  );
  const built = useMemo(
    () => builtUsesOf(data, schemas, { collection, id: oldId }),
    [data, schemas, collection, oldId],
  );
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const [id, setId] = useState(record.id);
  const projectContext = useProjectContext();
  const refusal =
    id === record.id
      ? undefined
      : (tableIdRefusal(projectContext, { ...record, id }, 'rename') ?? idRefusal(data, { ...record, id }));
  const uses = usesOf(data, schemas, record);
  const mentions = useMentions(record);
  const [rewritesNodes, setRewritesNodes] = useState(false);
  const named = useFileMentions(collection, [oldId]);
  const run = (): void => {
    onClose();
    const picked = namesakes.filter(({ path }) => ticked.includes(dotted(path)));
    if (!draftDocument.edit((draft) => renameWithNamesakes(draft, schemas, record, id, picked))) return;
    navigate(recordRoute(record.collection, id), { replace: true });
    if (rewritesNodes) rewrite(renamesTo(mentions, id), t);
  };
  return (
    <Dialog
      title={t('Rename the id', 'Renommer l’identifiant')}
      onClose={onClose}
      submit={{ label: t('Rename', 'Renommer'), disabled: !named || id === record.id || refusal !== undefined, run }}
    >
      <IdField id={id} problem={refusal && t(refusal.words)} onChange={setId} />
      <h3>
        {t.count(
          uses.length,
          ['use will be rewritten', 'uses will be rewritten'],
          ['emploi sera réécrit', 'emplois seront réécrits'],
        )}
      </h3>
      <UseList uses={uses} onOpen={onClose} />
      {built.length > 0 && (
        <>
          <Notice tone="warning">
            {t(
              `These put a scene’s name together in play, and may come to “${oldId}”. They are not rewritten, so they would no longer find this scene.`,
              `Ces passages composent un nom de scène en cours de partie, peut-être « ${oldId} ». Ils ne sont pas réécrits, et ne trouveraient plus cette scène.`,
            )}
          </Notice>
          <UseList uses={built} onOpen={onClose} />
        </>
      )}
      <FileMentions mentions={named} isRename />
      {namesakes.length > 0 && <Namesakes links={namesakes} ticked={ticked} onTick={setTicked} />}
      <GameUses mentions={mentions} />
      {mentions.some(({ isNode }) => isNode) && (
        <>
          <Checkbox checked={rewritesNodes} onChange={setRewritesNodes}>
            {t('Rewrite the nodes now', 'Réécrire les nœuds maintenant')}
          </Checkbox>
          <p className="muted small">
            {rewritesNodes
              ? t(
                  'They will not play until this is published, and Undo does not change them back.',
                  'Ils ne joueront plus avant la publication, et Annuler ne les rétablit pas.',
                )
              : t(
                  'Otherwise they follow the rename, and you can rewrite them once it is published.',
                  'Sinon ils suivent le renommage, et vous pourrez les réécrire après la publication.',
                )}
          </p>
        </>
      )}
      <p className="muted small">
        {t(
          'Saved runs, the plan and players’ saves follow once it is published. The game’s own code is not rewritten.',
          'Les parcours, le plan et les sauvegardes des joueurs suivront à la publication. Le code du jeu n’est pas réécrit.',
        )}
      </p>
    </Dialog>
  );
}

export function askToRename(record: RecordRef): void {
  showDialog((close) => <RenameDialog chosen={record} onClose={close} />);
}

function DeleteDialog({
  collection,
  chosen,
  onClose,
}: {
  collection: string;
  chosen: readonly string[];
  onClose(): void;
}): ReactNode {
  const { data, schemas, t } = useWording();
  const ids = useFollowedIds(collection, chosen);
  const named = useFileMentions(collection, ids);
  const after = deleteRecords(data, collection, ids);
  const uses = ids.flatMap((id) => usesOf(after, schemas, { collection, id }));
  const all = useLevels((levels) => levels.mentions);
  const mentions = ids.flatMap((id) => mentionsOf(data, all, { collection, id }));
  const what =
    ids.length === 1
      ? nameOf(data, collection, ids[0] ?? '', t.language)
      : t.count(ids.length, ['record', 'records'], ['fiche', 'fiches']);
  const run = (): void => {
    onClose();
    if (draftDocument.edit(() => after)) navigate(recordRoute(collection), { replace: true });
  };
  return (
    <Dialog
      title={t(`Delete ${what}?`, `Supprimer ${what} ?`)}
      onClose={onClose}
      submit={{ label: t('Delete', 'Supprimer'), danger: true, disabled: !named || ids.length === 0, run }}
    >
      {uses.length === 0 ? (
        <p>
          {t(
            'Nothing in the data uses it. You can undo this.',
            'Rien ne l’emploie dans les données. Vous pourrez annuler.',
          )}
        </p>
      ) : (
        <Notice tone="warning">
          {t.count(
            uses.length,
            ['place would break', 'places would break'],
            ['endroit serait cassé', 'endroits seraient cassés'],
          )}
          {t(', and block publishing until mended.', ', ce qui bloque la publication jusqu’à correction.')}
        </Notice>
      )}
      <UseList uses={uses} onOpen={onClose} />
      <GameUses mentions={mentions} />
      <FileMentions mentions={named} />
    </Dialog>
  );
}

export function askToDelete(collection: string, ids: readonly string[]): void {
  showDialog((close) => <DeleteDialog collection={collection} chosen={ids} onClose={close} />);
}
