import { posix } from 'node:path';
import type * as z from 'zod';
import { equal, type JsonObject } from '../../src-shared/change/json';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { contentWith, type JsonFile } from '../project/json-file';
import type { Project } from '../project/project';

/** A file beside the draft that the team shares and the game never reads. It exists only once it has something to hold. */
export class SideFile<T extends JsonObject> {
  private readonly file: JsonFile;

  constructor(
    private readonly project: Project,
    name: string,
    private readonly schema: z.ZodType<T>,
  ) {
    this.file = project.fileAt(posix.join(posix.dirname(project.config.paths.draft), name));
  }

  read(): T {
    const parsed = this.schema.safeParse(this.file.read()?.value ?? {});
    if (parsed.success) return parsed.data;
    const place = `${this.file.label}, ${parsed.error.issues[0]?.path.join('.')}`;
    throw new Failure(
      'invalid_value',
      phrase(`${place}: this is not what Hatchery wrote there.`, `${place} : ce n’est pas ce que Hatchery y a écrit.`),
    );
  }

  update(change: (value: T) => T): Promise<T> {
    return this.project.exclusively('data', async () => {
      const [content, before] = [this.file.read(), this.read()];
      const after = change(before);
      if (!equal(before, after)) await this.file.write(contentWith(content, after), content);
      return after;
    });
  }
}
