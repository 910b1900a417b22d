import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { toFailure } from '../../src-shared/messages/failure';
import type { Phrase } from '../../src-shared/messages/language';
import type { ProjectInfo } from '../../src-shared/project/api';
import { adoptableIn } from '../../src-shared/tables/api';
import { listedLanguages } from '../data/project-context';
import type { MainFeature } from '../project/implement';
import { Project } from '../project/project';
import { versionOf } from '../project/tracked-file';
import { UserFile } from '../project/user-file';
import { watchProject } from '../project/watch';

export const FEATURES: readonly MainFeature[] = Object.values(
  import.meta.glob<MainFeature>('../*/feature.ts', { eager: true, import: 'feature' }),
);

const recentFile = new UserFile('recent.json', z.array(z.object({ name: z.string(), folder: z.string() })));

export interface StudioOptions {
  readonly host: 'desktop' | 'browser';
  /** For reviewers: nothing can be written, and no other folder opened. */
  readonly readOnly?: boolean | undefined;
  readonly pickFolder?: () => Promise<string | undefined>;
  readonly onOpen?: (project: Project) => void | Promise<void>;
}

export function infoOf(project: Project): ProjectInfo {
  const { folder, config, readOnly } = project;
  const key = versionOf(`${readOnly} ${folder}`);
  return {
    key,
    name: config.name,
    folder: readOnly ? undefined : folder,
    languages: listedLanguages(project),
    reviewer: readOnly,
  };
}

/** The projects that one running Hatchery has open. */
export class Studio {
  /** Why the folder given to the window did not open, for the first screen to show. */
  startFailure: Phrase | undefined;
  /** That folder, where the first screen can offer its tables instead. */
  adoptable: string | undefined;
  /** The port that a project was last served on, where it is not the present one. */
  readonly earlierPorts = new WeakMap<Project, number>();
  private readonly projects = new Map<string, Project>();
  private latest: Project | undefined;

  constructor(readonly options: StudioOptions) {}

  async open(folder: string, reviewer = false): Promise<Project> {
    const opened = Project.open(folder, { readOnly: reviewer || this.options.readOnly === true });
    await opened.recovered;
    const { key, name } = infoOf(opened);
    const earlier = this.projects.get(key);
    const project = earlier && isDeepStrictEqual(earlier.config, opened.config) ? earlier : opened;
    project.journal.notice ??= opened.journal.notice;
    if (project === opened) {
      await earlier?.close();
      this.projects.set(key, project);
      await watchProject(project);
      for (const feature of FEATURES) await feature.start?.(project);
    }
    await this.options.onOpen?.(project);
    this.latest = project;
    this.startFailure = undefined;
    this.adoptable = undefined;
    if (!this.options.readOnly) {
      await recentFile.write(
        [{ name, folder: project.folder }, ...this.recent().filter((entry) => entry.folder !== project.folder)].slice(
          0,
          8,
        ),
      );
    }
    return project;
  }

  async openOrOffer(folder: string, reviewer = false): Promise<void> {
    await this.open(folder, reviewer).catch((error: unknown) => {
      this.adoptable = reviewer || this.options.readOnly ? undefined : adoptableIn(error);
      if (this.adoptable === undefined) throw error;
      [this.latest, this.startFailure] = [undefined, undefined];
    });
  }

  async openOrReport(folder: string, reviewer: boolean): Promise<void> {
    await this.openOrOffer(folder, reviewer).catch((error: unknown) => {
      this.latest = undefined;
      this.startFailure = toFailure(error).words;
    });
  }

  /** The project of a page, or the one opened last for a page that names none. */
  project(key: string | undefined): Project | undefined {
    return key === undefined ? this.latest : this.projects.get(key);
  }

  recent(): { name: string; folder: string }[] {
    return this.options.readOnly ? [] : (recentFile.read() ?? []).filter(({ folder }) => existsSync(folder));
  }

  async close(): Promise<void> {
    for (const project of this.projects.values()) await project.close();
    this.projects.clear();
  }
}
