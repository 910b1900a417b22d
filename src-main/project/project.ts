import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { EMPTY_OBJECT, type JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { Failure, FOR_REVIEWERS } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { ProjectEvent } from '../../src-shared/project/api';
import { CONFIG_FILE, filePatternOf, type PathName, type TableSource } from '../../src-shared/project/config';
import type { SoundPlaces } from '../../src-shared/project/sound-folders';
import { isGodotGame } from '../godot/addon';
import { hidePrivateFolders } from '../godot/hide';
import { Backups } from './backups';
import {
  type Config,
  HOME_FOLDER,
  isInside,
  languagesIn,
  outsideProject,
  readConfig,
  soundPlacesIn,
  tablesIn,
} from './config';
import { createOnce, writeFailure } from './disk';
import { type Content, JsonFile } from './json-file';
import { takeLock, userLockFolder } from './lock';
import { removeTemporaries } from './replace-file';
import { Journal } from './replace-files';
import { versionOf } from './tracked-file';

/** The files that each lock guards. */
const GUARDED = {
  data: ['master', 'draft', 'base'],
  plan: ['plan'],
  schemas: [],
  contract: ['contract'],
} as const satisfies Record<string, PathName[]>;

/** A commit of files that a killed publishing left half new takes the journal along, so that a clone knows of it too. */
const HOME_IGNORES = '*\n!/journal.json\n';

export function readOnlyRefusal(): Failure {
  return new Failure('read_only', FOR_REVIEWERS);
}

/** An open game folder: where its files are, who may write them, and who listens. */
export class Project {
  readonly backups: Backups;
  readonly journal: Journal;
  /** Resolves once a publishing that was unfinished at the opening has ended, or has been undone. */
  recovered: Promise<void> = Promise.resolve();
  private readonly files = new Map<string, JsonFile>();
  private readonly queues = new Map<string, Promise<unknown>>();
  private readonly listeners = new Set<(event: ProjectEvent) => void>();
  private readonly rescued = new WeakSet<Content>();
  private readonly soundsIn = memoize((stored: JsonObject) => soundPlacesIn(this.folder, this.config.paths, stored));
  private readonly tablesIn = memoize((stored: JsonObject) => tablesIn(this.folder, this.config.paths, stored));
  private readonly languagesIn = memoize(languagesIn);
  private readonly closers: (() => unknown)[] = [];

  private constructor(
    readonly folder: string,
    readonly config: Config,
    readonly readOnly: boolean,
  ) {
    this.backups = new Backups(join(folder, HOME_FOLDER, 'backups'));
    this.journal = new Journal(join(folder, HOME_FOLDER, 'journal.json'), (label) => this.resolve(label));
  }

  /** A folder that may have no master yet. */
  static at(folder: string, { readOnly = false } = {}): Project {
    const absolute = resolve(folder);
    if (!existsSync(absolute) || !statSync(absolute).isDirectory()) {
      throw new Failure('not_a_project', phrase(`${absolute} is not a folder.`, `${absolute} n’est pas un dossier.`));
    }
    // The system's own answer has the capitals that the disk has, so a project has one name however it was typed.
    const real = realpathSync.native(absolute);
    const project = new Project(real, readConfig(real), readOnly);
    project.tables();
    project.soundPlaces();
    return project;
  }

  /** A folder that is a project. Nothing is written to it yet. */
  static find(folder: string, { readOnly = false } = {}): Project {
    const project = Project.at(folder, { readOnly });
    // A master that was deleted is like a broken one: the project opens far enough to offer its backup.
    if (!existsSync(project.path('master')) && (readOnly || !project.backups.latest(project.file('master'))))
      throw project.missingMaster();
    return project;
  }

  static open(folder: string, { readOnly = false } = {}): Project {
    const project = Project.find(folder, { readOnly });
    // Taking the lock undoes a publishing that was cut short. Until then, or if it cannot, reads hide it.
    if (!readOnly && existsSync(project.journal.path)) project.recovered = project.recover();
    return project;
  }

  private async recover(): Promise<void> {
    await this.exclusively('data', async () => undefined)
      .catch(() => this.journal.noteUnfinished())
      .catch(() => undefined);
  }

  missingMaster(): Failure {
    const { master } = this.config.paths;
    const gone = new Failure('not_a_project', phrase(`${master} is missing.`, `${master} a disparu.`), {
      details: { file: master },
    });
    const restorable = existsSync(this.folder) && this.withBackup(gone, this.file('master'));
    if (restorable) return restorable;
    return new Failure(
      'not_a_project',
      phrase(
        `${this.folder} is no Hatchery project: it has no ${master}. "hatchery init" or "New project" makes one, and "hatchery adopt" makes one of a game’s own resources and JSON files.`,
        `${this.folder} n’est pas un projet Hatchery : il n’a pas de ${master}. « hatchery init » ou « Nouveau projet » en crée un, et « hatchery adopt » en fait un des ressources et des fichiers JSON d’un jeu.`,
      ),
      { details: isGodotGame(this.folder) ? { adoptable: this.folder } : {} },
    );
  }

  /** The absolute path of something in the project. One that leaves it, by `..` or by a link, is refused. */
  resolve(path: string): string {
    if (path.includes('\0') || !isInside(this.folder, path, this.folder)) throw outsideProject(path);
    return resolve(this.folder, path);
  }

  path(name: PathName): string {
    return this.resolve(this.config.paths[name]);
  }

  fileAt(label: string, { isTable = false } = {}): JsonFile {
    const path = this.resolve(label);
    const file =
      this.files.get(label) ?? new JsonFile(path, label, (onDisk) => this.journal.committed(label, onDisk), isTable);
    this.files.set(label, file);
    return file;
  }

  file(name: PathName): JsonFile {
    return this.fileAt(this.config.paths[name]);
  }

  /** The collections that have a file of their own. They follow hatchery.json, which a pull or another branch may change. */
  tables(): readonly TableSource[] {
    return this.tablesIn(this.fileAt(CONFIG_FILE).read()?.value ?? EMPTY_OBJECT);
  }

  /** Those of hatchery.json as it now stands, since a teammate may add one. Empty where it lists none. */
  languages(): readonly string[] {
    return this.languagesIn(this.fileAt(CONFIG_FILE).read()?.value ?? EMPTY_OBJECT);
  }

  /** They follow hatchery.json too. */
  soundPlaces(stored = this.fileAt(CONFIG_FILE).read()?.value ?? EMPTY_OBJECT): SoundPlaces {
    return this.soundsIn(stored);
  }

  hasMaster(): boolean {
    return existsSync(this.path('master'));
  }

  /** The JSON files that hold whole tables. */
  tableFiles(): JsonFile[] {
    const labels = this.tables().flatMap((source) => (filePatternOf(source) ? [] : source.file));
    return [...new Set(labels)].map((label) => this.tableFile(label));
  }

  tableFile(label: string): JsonFile {
    return this.fileAt(label, { isTable: true });
  }

  readTable(label: string): Content {
    const file = this.tableFile(label);
    const content = this.readFile(file);
    if (content) return content;
    const gone = new Failure(
      'missing_table',
      phrase(
        `${label} is missing. Put it back, or correct its line under "collections" in hatchery.json.`,
        `${label} a disparu. Remettez-le, ou corrigez sa ligne sous « collections » dans hatchery.json.`,
      ),
      { details: { file: label } },
    );
    throw this.withBackup(gone, file) ?? gone;
  }

  read(name: PathName): Content | undefined {
    return this.readFile(this.file(name));
  }

  /** Where the file is broken, the error offers its last good backup. */
  private readFile(file: JsonFile): Content | undefined {
    try {
      return file.read();
    } catch (error) {
      throw (error instanceof Failure && error.code === 'broken_json' && this.withBackup(error, file)) || error;
    }
  }

  private withBackup({ code, words, details }: Failure, file: JsonFile): Failure | undefined {
    const backup = this.readOnly ? undefined : this.backups.latest(file);
    if (!backup) return undefined;
    const place = backup.path && relative(this.folder, backup.path);
    // Backups are a minute apart, so the last good content may be only in memory. Back it up in case the process exits.
    if (!place && !this.rescued.has(backup.content)) {
      this.rescued.add(backup.content);
      const lock = file === this.file('plan') ? 'plan' : 'data';
      this.exclusively(lock, () => this.backups.keep(file, backup.content, 'always')).catch(() => undefined);
    }
    const offer = place
      ? phrase(`The last good backup is ${place}.`, `La dernière bonne sauvegarde est ${place}.`)
      : phrase('Hatchery still has its last good state.', 'Hatchery a encore son dernier état valide.');
    return new Failure(code, phrase(`${words.en} ${offer.en}`, `${words.fr} ${offer.fr}`), {
      details: { ...details, backup: place, backup_time: backup.time },
    });
  }

  /** A folder under `.hatchery/`, made if need be. It never brings back a project folder that was removed. */
  home(...steps: string[]): string {
    if (this.readOnly) throw readOnlyRefusal();
    const [root, path] = [join(this.folder, HOME_FOLDER), this.resolve(join(HOME_FOLDER, ...steps))];
    try {
      createOnce(root, () => mkdirSync(root));
      if (!existsSync(join(root, '.gitignore')) || readFileSync(join(root, '.gitignore'), 'utf8') === '*\n') {
        writeFileSync(join(root, '.gitignore'), HOME_IGNORES);
        writeFileSync(join(root, '.gdignore'), '');
      }
      mkdirSync(path, { recursive: true });
    } catch (error) {
      throw writeFailure(path, error);
    }
    return path;
  }

  /** Runs writes one at a time, across this process and the user's other Hatchery processes. */
  exclusively<T>(lock: keyof typeof GUARDED, work: () => Promise<T>): Promise<T> {
    const run = async (): Promise<T> => {
      this.home();
      const [tickets, name] = [userLockFolder() ?? this.home('locks'), `${versionOf(this.folder)}-${lock}`];
      const release = await takeLock(tickets, name, () => this.sweep(lock)).catch((error: unknown) => {
        throw writeFailure(HOME_FOLDER, error);
      });
      try {
        if (lock === 'data') {
          const isUnfinished = this.journal.noteUnfinished();
          await this.journal.rollBack();
          if (isUnfinished) this.emit({ topic: 'surroundings' });
        }
        return await work();
      } finally {
        hidePrivateFolders(this.folder, this.config);
        release();
      }
    };
    const result = (this.queues.get(lock) ?? Promise.resolve()).then(run);
    this.queues.set(
      lock,
      result.then(
        () => undefined,
        () => undefined,
      ),
    );
    return result;
  }

  /** Removes the temporary files of a process that died while writing. */
  private sweep(lock: keyof typeof GUARDED): void {
    const tables = lock === 'data' ? this.tableFiles() : [];
    for (const file of [...GUARDED[lock].map((name) => this.file(name)), ...tables]) {
      removeTemporaries(file.path);
      removeTemporaries(file.path, this.backups.folderOf(file));
    }
  }

  emit(event: ProjectEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  subscribe(listener: (event: ProjectEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  onClose(closer: () => unknown): void {
    this.closers.push(closer);
  }

  async close(): Promise<void> {
    await Promise.all(this.queues.values());
    for (const closer of this.closers.splice(0).reverse()) await closer();
  }
}
