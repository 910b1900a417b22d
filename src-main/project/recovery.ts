import * as z from 'zod';
import { type DocumentName, unsavedWorkSchema } from '../../src-shared/project/api';
import type { UnsavedWork } from '../../src-shared/project/unsaved';
import type { Project } from './project';
import { versionOf } from './tracked-file';
import { UserFile } from './user-file';

const byWindowSchema = z.record(z.string(), unsavedWorkSchema);

/** Work whose save failed, by the window that holds it. It is outside the project, since the project's disk refused. */
export class RecoveryCopies {
  /** The one copy that an earlier release stored for all windows. It is offered under the empty name. */
  private readonly unnamed: UserFile<UnsavedWork>;
  private readonly named: UserFile<Record<string, UnsavedWork>>;

  constructor(project: Project, name: DocumentName) {
    const stem = `recovery/${versionOf(project.folder)}.${name}`;
    this.unnamed = new UserFile(`${stem}.json`, unsavedWorkSchema);
    this.named = new UserFile(`${stem}.windows.json`, byWindowSchema);
  }

  read(): Record<string, UnsavedWork> {
    const earlier = this.unnamed.read();
    return { ...this.named.read(), ...(earlier && { '': earlier }) };
  }

  /** Sets or removes one window's copy, and removes those that it has taken in. Every other window's stays. */
  async write(window: string, work: UnsavedWork | undefined, recovered: readonly string[]): Promise<void> {
    if (recovered.includes('')) await this.unnamed.write(undefined);
    const before = Object.entries(this.named.read() ?? {});
    const others = before.filter(([name]) => name !== window && !recovered.includes(name));
    const after = work ? [...others, [window, work] as const] : others;
    if (after !== others || others.length < before.length)
      await this.named.write(after.length > 0 ? Object.fromEntries(after) : undefined);
  }
}
