import { type ReactNode, useEffect, useState } from 'react';
import { type Arrival, importBank, uploadSound } from '../../src-shared/audio/api';
import { EXTENSIONS, isCompanion, isIgnored } from '../../src-shared/audio/file-names';
import { idChangeWords, KIND_WORDS } from '../../src-shared/audio/words';
import { toFailure } from '../../src-shared/messages/failure';
import { KINDS, type Kind } from '../../src-shared/project/sound-folders';
import { draftDocument } from '../project/documents';
import { currentT, useT } from '../project/preferences';
import { useRoute } from '../project/route';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { chooseFiles, handOverDropped, type NamedFile } from '../ui/files';
import { Notice } from '../ui/Notice';
import { toast, toastFailure } from '../ui/toast';
import { useAttempt } from '../ui/use-attempt';
import { useCatalogue } from './catalogue';
import { KIND_ICONS } from './clips/ClipList';
import { openClip } from './routes';

/** Offered by the file chooser beside those that Godot takes, since they can be converted. */
const OTHER_EXTENSIONS = ['flac', 'aif', 'aiff', 'opus'];

function showWarnings(title: string, warnings: readonly string[], actions?: (close: () => void) => ReactNode): void {
  showDialog((close) => (
    <Dialog title={title} onClose={close} actions={actions?.(close)}>
      {[...new Set(warnings)].map((words) => (
        <Notice key={words} tone="warning">
          {words}
        </Notice>
      ))}
    </Dialog>
  ));
}

function announce(arrivals: readonly Arrival[]): void {
  const t = currentT();
  const added = arrivals.filter(({ copied }) => copied);
  const [skipped, id] = [arrivals.length - added.length, (added[0] ?? arrivals[0])?.id];
  const words = t.count(added.length, ['sound added', 'sounds added'], ['son ajouté', 'sons ajoutés']);
  const rest = t(`, ${skipped} already in the project`, `, ${skipped} déjà dans le projet`);
  const { tab, path } = useRoute.getState();
  const show = id === undefined ? undefined : { label: t('Show', 'Voir'), run: () => openClip(id) };
  const isOnTheList = tab === 'audio' && (path[0] ?? 'clips') === 'clips';
  if (isOnTheList) show?.run();
  toast(`${words}${skipped > 0 ? rest : ''}.`, { tone: 'success', action: isOnTheList ? undefined : show });
  const otherIds = arrivals.flatMap((arrival) => idChangeWords(arrival, t) ?? []);
  if (otherIds.length > 0)
    showWarnings(t('Some ids differ from the sheet', 'Des identifiants diffèrent de la feuille'), otherIds);
}

async function addSounds(kind: Kind, files: readonly File[], { convert = false } = {}): Promise<void> {
  const t = currentT();
  const [arrivals, refusals, convertible]: [Arrival[], string[], File[]] = [[], [], []];
  await draftDocument.sync();
  for (const [done, file] of files.entries()) {
    useCatalogue.setState({ progress: { done, total: files.length } });
    await call(uploadSound, { kind, name: file.name, convert }, file).then(
      (arrival) => arrivals.push(arrival),
      (error: unknown) => {
        const { words, details } = toFailure(error);
        refusals.push(t(words));
        if (details.can_convert) convertible.push(file);
      },
    );
  }
  useCatalogue.setState({ progress: undefined });
  if (arrivals.length > 0) announce(arrivals);
  if (refusals.length === 0) return;
  const title = t.count(refusals.length, ['file not added', 'files not added'], ['fichier refusé', 'fichiers refusés']);
  const count = t.count(convertible.length, ['file', 'files'], ['fichier', 'fichiers']);
  showWarnings(
    title,
    refusals,
    (close) =>
      convertible.length > 0 && (
        <Button
          kind="primary"
          onClick={() => {
            close();
            void addSounds(kind, convertible, { convert: true });
          }}
        >
          {t(`Add ${count} converted to WAV`, `Ajouter ${count} en WAV`)}
        </Button>
      ),
  );
}

export function chooseSounds(kind: Kind): void {
  void chooseFiles([...EXTENSIONS, ...OTHER_EXTENSIONS].map((extension) => `.${extension}`).join(), true).then(
    (files) => addSounds(kind, files),
  );
}

async function filesIn(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (isIgnored(entry.name) || (entry.isFile && isCompanion(entry.name))) return [];
  const isFile = (found: FileSystemEntry): found is FileSystemFileEntry => found.isFile;
  const isFolder = (found: FileSystemEntry): found is FileSystemDirectoryEntry => found.isDirectory;
  if (isFile(entry))
    return [
      {
        path: entry.fullPath.slice(1),
        file: await new Promise<File>((resolve, reject) => entry.file(resolve, reject)),
      },
    ];
  if (!isFolder(entry)) return [];
  const reader = entry.createReader();
  const files: NamedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

/** A dropped folder stands for the files in it. */
async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const lists = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(lists)).flat();
}

/** While files are dragged over the window, it becomes the three folders. */
export function DropZones(): ReactNode {
  const t = useT();
  const [over, setOver] = useState<Kind>();
  useEffect(() => {
    const kindAt = ({ target }: DragEvent): Kind =>
      KINDS.find((kind) => target instanceof HTMLElement && target.dataset.dropKind === kind) ?? 'sfx';
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
      run: (event: DragEvent, transfer: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          run(event, event.dataTransfer);
        },
        { signal: listening.signal },
      );
    for (const type of ['dragenter', 'dragover'] as const) on(type, (event) => setOver(kindAt(event)));
    on('dragleave', ({ relatedTarget }) => relatedTarget === null && setOver(undefined));
    on('drop', (event, transfer) => {
      const kind = kindAt(event);
      setOver(undefined);
      droppedFiles(transfer).then(async (dropped) => {
        if (!handOverDropped(dropped))
          await addSounds(
            kind,
            dropped.map(({ file }) => file),
          );
      }, toastFailure);
    });
    return () => listening.abort();
  }, []);
  return (
    over && (
      <div className="drop-zones">
        {KINDS.map((kind) => {
          const Icon = KIND_ICONS[kind];
          return (
            <div key={kind} className="empty" data-drop-kind={kind} data-over={kind === over || undefined}>
              <Icon aria-hidden />
              <h2>{t(KIND_WORDS[kind])}</h2>
              <p>{t(`Copy into ${kind}/`, `Copier dans ${kind}/`)}</p>
            </div>
          );
        })}
      </div>
    )
  );
}

function BankDialog({ close }: { close(): void }): ReactNode {
  const t = useT();
  const [typed, setTyped] = useState('');
  const { busy, status, attempt } = useAttempt(t('Importing…', 'Import en cours…'));
  // Windows' "Copy as path" adds quotation marks.
  const file = typed.trim().replace(/^"(.*)"$/, '$1');
  const run = (): void =>
    attempt(async () => {
      await draftDocument.sync();
      announce(await call(importBank, { file }));
      close();
    });
  return (
    <Dialog
      title={t('Import from a sound bank', 'Importer d’une banque de sons')}
      onClose={close}
      submit={{ label: t('Import', 'Importer'), disabled: busy || file === '', run }}
    >
      <p>
        {t(
          'A CSV lists the sounds to take, with the columns source and kind (music, ambience or sfx), and if you wish id, name and tags. What the project already has is skipped, whatever its name.',
          'Un CSV liste les sons à prendre, avec les colonnes source et kind (music, ambience ou sfx), et au besoin id, name et tags. Ce que le projet a déjà est ignoré, quel que soit son nom.',
        )}
      </p>
      <label className="stack">
        {t(
          'Path of the CSV, in full or from the project’s folder',
          'Chemin du CSV, complet ou depuis le dossier du projet',
        )}
        <input className="input" value={typed} onChange={({ target }) => setTyped(target.value)} />
      </label>
      {status}
    </Dialog>
  );
}

export function askForBank(): void {
  showDialog((close) => <BankDialog close={close} />);
}
