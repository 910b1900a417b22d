import type { JsonObject } from '../../src-shared/change/json';
import type { DocumentState } from '../../src-shared/project/api';

/** The draft or the plan: a JSON file that several hands change. */
export interface ProjectDocument {
  read(): DocumentState;
  /** Changes the latest value under the lock, and gives the new version. A stale `ifVersion` is a `version_conflict`. */
  update(change: (value: JsonObject) => JsonObject, ifVersion?: string): Promise<string>;
}
