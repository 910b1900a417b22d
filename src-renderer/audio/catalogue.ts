import { useMemo } from 'react';
import { create } from 'zustand';
import {
  type Catalogue,
  type FileFacts,
  findGameUses,
  type GameUse,
  markListened,
  PROGRESS_TOPIC,
  type Progress,
  progressSchema,
  readCatalogue,
  syncFolder,
} from '../../src-shared/audio/api';
import type { FileLookup } from '../../src-shared/audio/faults';
import { type Row, rowsOf } from '../../src-shared/audio/rows';
import { pathOfClip } from '../../src-shared/audio/sync';
import type { JsonObject } from '../../src-shared/change/json';
import { memoizeByParts } from '../../src-shared/change/memo';
import { getAt } from '../../src-shared/change/path';
import { toFailure } from '../../src-shared/messages/failure';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { useDraftData, useProjectContext, useSession } from '../project/session';
import { call, onProjectEvent } from '../project/transport';
import { toastFailure } from '../ui/toast';

interface CatalogueState extends Omit<Catalogue, 'listened'> {
  readonly listened: ReadonlySet<string>;
  readonly gameUses: readonly GameUse[];
  readonly progress: Progress | undefined;
}

export const useCatalogue = create<CatalogueState>(() => ({
  ready: false,
  files: [],
  takes: [],
  gameUses: [],
  listened: new Set(),
  progress: undefined,
}));

function isAuthor(): boolean {
  return useSession.getState().session?.project?.reviewer === false;
}

let latestRequest = 0;

async function load(): Promise<void> {
  const request = ++latestRequest;
  try {
    const { ready, files, takes, listened, failure } = await call(readCatalogue, {});
    if (request === latestRequest)
      useCatalogue.setState((known) => ({
        ready,
        files,
        takes,
        failure,
        listened: new Set([...known.listened, ...listened]),
      }));
  } catch (error) {
    useCatalogue.setState({ ready: true, failure: toFailure(error).words });
  }
}

export function followCatalogue(): () => void {
  const stops = [
    ...['audio', 'connected', ...(isAuthor() ? [] : ['master'])].map((topic) => onProjectEvent(topic, load)),
    onProjectEvent(PROGRESS_TOPIC, ({ detail }) =>
      useCatalogue.setState({ progress: progressSchema.safeParse(detail).data }),
    ),
  ];
  void load();
  return () => {
    for (const stop of stops) stop();
  };
}

/** The page's edits are saved first: a clip that was just assigned is in use. */
export async function rescan(): Promise<void> {
  if (!isAuthor()) return;
  await draftDocument.sync();
  await call(syncFolder, {}).catch(() => undefined);
  await load();
  await call(findGameUses, {}).then((gameUses) => useCatalogue.setState({ gameUses }), toastFailure);
}

const lookups = memoizeByParts<FileLookup>();

function lookupIn({ files, takes }: CatalogueState): FileLookup {
  return lookups([files, takes], () => {
    const byPath = new Map([...files, ...takes].map((file) => [file.path.normalize('NFC'), file]));
    return (path) => byPath.get(path);
  });
}

export function currentFileLookup(): FileLookup {
  return lookupIn(useCatalogue.getState());
}

export function useFileLookup(): FileLookup {
  return useCatalogue(lookupIn);
}

export function fileOfClip(data: JsonObject, clip: string): FileFacts | undefined {
  return currentFileLookup()(pathOfClip(getAt(data, ['audio_clips', clip])).normalize('NFC'));
}

export function noteListened({ hash }: FileFacts): void {
  const { listened } = useCatalogue.getState();
  if (hash === undefined || listened.has(hash)) return;
  useCatalogue.setState({ listened: new Set(listened).add(hash) });
  if (isAuthor()) call(markListened, { hash }).catch(() => undefined);
}

export function useRows(): readonly Row[] {
  const [data, projectContext, { language }] = [useDraftData(), useProjectContext(), useT()];
  const [files, gameUses] = [useCatalogue((state) => state.files), useCatalogue((state) => state.gameUses)];
  return useMemo(
    () => rowsOf(data, projectContext, files, language, gameUses),
    [data, projectContext, files, language, gameUses],
  );
}
