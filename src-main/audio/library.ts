import { type Catalogue, type FileFacts, PROGRESS_TOPIC, type Progress } from '../../src-shared/audio/api';
import { syncClips } from '../../src-shared/audio/sync';
import { asObject, type JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { schemasOf } from '../../src-shared/data/draft/schemas';
import { toFailure } from '../../src-shared/messages/failure';
import type { Phrase } from '../../src-shared/messages/language';
import type { SoundPlaces } from '../../src-shared/project/sound-folders';
import { draftOf } from '../data/draft';
import { masterOf } from '../data/master';
import { projectContextOf, publishedSounds } from '../data/project-context';
import type { Project } from '../project/project';
import { ScanCache } from './scan-cache';
import { type Scan, Scanner } from './scanner';

type OnProgress = (progress: Progress) => void;

/** A project's audio folder, kept in step with its draft. */
class Library {
  readonly memory: ScanCache;
  private readonly scanner: Scanner;
  private readonly closing = new AbortController();
  private queue: Promise<unknown> = Promise.resolve();
  private files: readonly FileFacts[] | undefined;
  private takes: readonly FileFacts[] = [];
  private places: SoundPlaces | undefined;
  private failure: Phrase | undefined;

  constructor(private readonly project: Project) {
    this.memory = new ScanCache(project);
    this.scanner = new Scanner(project, this.memory);
    project.onClose(() => {
      this.closing.abort();
      return this.queue;
    });
  }

  /** Runs scans, syncs and copies one at a time. Call `scan` and `store` only from inside `work`. */
  enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => {
      this.closing.signal.throwIfAborted();
      return work();
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  async scan(onProgress?: OnProgress): Promise<Scan> {
    let hasReported = false;
    try {
      const scan = await this.scanner.scan({
        signal: this.closing.signal,
        onProgress: (progress) => {
          hasReported = true;
          onProgress?.(progress);
          this.project.emit({ topic: PROGRESS_TOPIC, detail: progress });
        },
      });
      this.takes = scan.takes;
      return scan;
    } finally {
      if (hasReported) this.project.emit({ topic: PROGRESS_TOPIC });
    }
  }

  /** Writes the draft if the files call for it, and gives it. `amend` changes it further in the same write. */
  async store(files: readonly FileFacts[], amend = (data: JsonObject): JsonObject => data): Promise<JsonObject> {
    const { project, memory } = this;
    const [draft, { schemas }] = [draftOf(project), projectContextOf(project)];
    let notes = memory.notes();
    const published = asObject(masterOf(project).data.audio_clips);
    const folder = {
      ...notes,
      places: project.soundPlaces(),
      files,
      published,
      formerHash: (path: string) => memory.formerHash(path),
    };
    const change = (data: JsonObject): JsonObject => {
      const synced = syncClips(data, schemasOf(data, schemas), folder);
      notes = synced;
      return amend(synced.data);
    };
    const before = draft.read().value;
    if (change(before) === before) return before;
    await draft.update(change);
    memory.keepNotes(notes);
    return draft.read().value;
  }

  /** Notifies the pages if the files or the failure differ from those of the last scan. */
  announce(files: readonly FileFacts[], failure?: Phrase): void {
    const isNews = files !== this.files || failure?.en !== this.failure?.en;
    this.files = files;
    this.failure = failure;
    if (isNews) this.project.emit({ topic: 'audio' });
  }

  /**
   * The studio's own sync, which never throws: a failure is shown in the catalogue. Unless `always`, an unchanged folder
   * leaves the draft unread. Gives whether it is worth looking again shortly.
   */
  async refresh(always = false): Promise<boolean> {
    const work = async (): Promise<boolean> => {
      const { files, takes } = await this.scan();
      const places = this.project.soundPlaces();
      const hasChanged = files !== this.files || places !== this.places;
      if ((always || hasChanged || this.failure) && !draftOf(this.project).read().locked) await this.store(files);
      this.places = places;
      this.announce(files);
      return hasChanged || [...files, ...takes].some(({ problem }) => problem?.code === 'still_copying');
    };
    return this.enqueue(work).catch(async (error: unknown) => {
      const scan = await this.enqueue(() => this.scan()).catch(() => undefined);
      this.announce(scan?.files ?? [], toFailure(error).words);
      return false;
    });
  }

  async catalogue(): Promise<Catalogue> {
    if (!this.project.readOnly) {
      const { files, failure } = this;
      return {
        ready: files !== undefined,
        files: [...(files ?? [])],
        takes: [...this.takes],
        listened: this.memory.listened(),
        failure,
      };
    }
    const { files } = await this.enqueue(() => this.scanner.scan({ only: publishedSounds(this.project) }));
    return { ready: true, files: [...files], takes: [], listened: [] };
  }
}

export const libraryOf: (project: Project) => Library = memoize((project: Project) => new Library(project));
