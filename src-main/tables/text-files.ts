import { join } from 'node:path';
import { byName, memoize } from '../../src-shared/change/memo';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { type FileBytes, TrackedFile, versionOf } from '../project/tracked-file';

/** A script, or the file of one record. There may be thousands, so nothing is worked out until it is asked for. */
export class TextContent implements FileBytes {
  constructor(
    readonly label: string,
    readonly bytes: Buffer,
  ) {}

  get version(): string {
    return versionOf(this.bytes);
  }

  get text(): string {
    return decodeText(this.bytes).text;
  }
}

/** By their paths in the project, which must have come from a walk of its folder or through `project.resolve`. */
export const textFilesOf: (project: Project) => (label: string) => TrackedFile<TextContent> = memoize(
  (project: Project) =>
    byName(
      (label) =>
        new TrackedFile(
          join(project.folder, label),
          label,
          (bytes) => new TextContent(label, bytes),
          (onDisk) => project.journal.committed(label, onDisk),
          true,
        ),
    ),
);
