import { create } from 'zustand';
import { asObject, equal, type JsonObject } from '../../src-shared/change/json';
import { parseJson } from '../../src-shared/change/parse';
import { sharing } from '../../src-shared/change/sharing';
import { type MasterState, readMaster, readProjectContext } from '../../src-shared/data/api';
import { contextOf, schemasOf } from '../../src-shared/data/draft/schemas';
import { type Game, readGame } from '../../src-shared/data/game';
import { EMPTY_CONTEXT, type ProjectContext } from '../../src-shared/data/project-context';
import { type Failure, FOR_REVIEWERS, toFailure } from '../../src-shared/messages/failure';
import { EMPTY_PLAN } from '../../src-shared/narrative/plan';
import { getSession, type ProjectInfo, type Session } from '../../src-shared/project/api';
import { draftMerging } from '../../src-shared/tables/draft-merging';
import { DOCUMENTS, draftDocument, planDocument } from './documents';
import { followRecords } from './record-moves';
import { useRefusedTexts } from './refused-text';
import { site } from './site';
import { cannotSave, RETRY_AFTER_MS } from './synced-document';
import { call, connectEvents, onProjectEvent } from './transport';

interface SessionState {
  readonly phase: 'starting' | 'welcome' | 'open' | 'failed';
  readonly session: Session | undefined;
  /** Why the project did not open, or why its master can no longer be read. */
  readonly failure: Failure | undefined;
  /** `readAt` is when this page last read it. */
  readonly master: MasterState & { readonly readAt: number };
  /** With the published schemas. */
  readonly projectContext: ProjectContext;
}

export const useSession = create<SessionState>(() => ({
  phase: 'starting',
  session: undefined,
  failure: undefined,
  master: { data: {}, version: '', publishedAt: 0, readAt: 0 },
  projectContext: EMPTY_CONTEXT,
}));

export function useProject(): ProjectInfo | undefined {
  return useSession(({ session }) => session?.project);
}

/** True in the reviewers' view, where no control may edit. */
export function useReadOnly(): boolean {
  return useProject()?.reviewer ?? true;
}

export function useMasterGame(): Game {
  return readGame(useSession(({ master }) => master.data));
}

export function useDraftData(): JsonObject {
  return draftDocument.use(({ value }) => value);
}

export function useDraftGame(): Game {
  return readGame(useDraftData());
}

/** With the draft's schemas. */
export function useProjectContext(): ProjectContext {
  const published = useSession(({ projectContext }) => projectContext);
  return draftDocument.use(({ value }) => contextOf(value, published));
}

export function usePublishedSchemas(): JsonObject {
  return useSession(({ projectContext }) => projectContext.schemas);
}

export function publishedSchemas(): JsonObject {
  return useSession.getState().projectContext.schemas;
}

/** Those of the draft, unless other data is given. */
export function currentSchemas(data: JsonObject = draftDocument.value): JsonObject {
  return schemasOf(data, publishedSchemas());
}

function isReviewer(): boolean {
  return useSession.getState().session?.project?.reviewer ?? true;
}

async function loadMaster(): Promise<void> {
  const known = useSession.getState().master;
  const latest = (await call(readMaster, { known: known.version })) ?? known;
  // What was just published comes from the draft, whose list items are then known in both.
  const isNews = known.version !== '' && latest !== known;
  const data = isNews ? sharing(known.data, sharing(draftDocument.value, latest.data)) : latest.data;
  useSession.setState({ master: { ...latest, data, readAt: Date.now() }, failure: undefined });
  if (isReviewer()) draftDocument.showOnly(data, FOR_REVIEWERS);
}

export function showLanguages(languages: string[]): void {
  const { session } = useSession.getState();
  if (session?.project) useSession.setState({ session: { ...session, project: { ...session.project, languages } } });
}

export async function refreshProjectContext(): Promise<void> {
  const latest = await call(readProjectContext, {});
  const schemas = sharing(useSession.getState().projectContext.schemas, latest.schemas);
  useSession.setState({ projectContext: { ...latest, schemas } });
  if (!equal(latest.voice.languages, useSession.getState().session?.project?.languages))
    showLanguages(latest.voice.languages);
}

let masterRetry: ReturnType<typeof setTimeout> | undefined;

/** Reads the published master again, and keeps trying while it cannot. */
export async function refreshMaster(): Promise<void> {
  clearTimeout(masterRetry);
  await loadMaster().catch((error: unknown) => {
    useSession.setState({ failure: toFailure(error) });
    clearTimeout(masterRetry);
    masterRetry = setTimeout(() => void refreshMaster(), RETRY_AFTER_MS);
  });
  await draftDocument.refresh();
}

function followProject(): void {
  const projectContext = (): void => void refreshProjectContext().catch(() => undefined);
  onProjectEvent('master', () => void refreshMaster());
  onProjectEvent('surroundings', projectContext);
  onProjectEvent('audio', projectContext);
  for (const document of DOCUMENTS) onProjectEvent(document.name, ({ detail }) => void document.refresh(detail));
  const lookAgain = (): void => {
    void refreshMaster();
    void planDocument.refresh();
  };
  onProjectEvent('connected', lookAgain);
  // A network drive may send no event at all.
  if (!site) addEventListener('focus', lookAgain);
  connectEvents();
  followRecords(() => useSession.getState().projectContext.tables);

  const leave = (): void => {
    for (const document of DOCUMENTS) {
      document.keepRecoveryCopy();
      void document.sync();
    }
  };
  addEventListener('pagehide', leave);
  addEventListener('beforeunload', (event) => {
    leave();
    const isStuck = DOCUMENTS.some((document) => cannotSave(document.use.getState()));
    if (isStuck || useRefusedTexts.getState() > 0) event.preventDefault();
  });
}

/** Loads the page again on another project, or on the first screen. */
export function switchProject(project: ProjectInfo | undefined, hash = ''): void {
  location.assign(`${location.pathname}?project=${project?.key ?? 'none'}${hash}`);
}

export async function startSession(): Promise<void> {
  try {
    const session = await call(getSession, {});
    const { project } = session;
    useSession.setState({ session, phase: project ? 'starting' : 'welcome' });
    if (!project) return;
    // The token leaves the address bar, and the project's key takes its place.
    if (!site) history.replaceState(null, '', `?project=${project.key}${location.hash}`);
    document.title = `${project.name} · Hatchery`;
    await Promise.all([loadMaster(), refreshProjectContext()]);
    draftDocument.merging = draftMerging(() => useSession.getState().projectContext);
    if (project.reviewer)
      planDocument.showOnly(site?.plan ? asObject(parseJson(site.plan)) : EMPTY_PLAN, FOR_REVIEWERS);
    else
      await Promise.all([
        draftDocument.open(project.key, useSession.getState().master.data),
        planDocument.open(project.key),
      ]);
    followProject();
    useSession.setState({ phase: 'open' });
  } catch (error) {
    useSession.setState({ phase: 'failed', failure: toFailure(error) });
  }
}
