import type { JsonObject } from '../../src-shared/change/json';
import { parseRecordRef, type RecordRef } from '../../src-shared/data/names';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { Project } from './project';

export interface Invocation {
  /** A positional argument by its name in `usage`; empty where an optional one is left out. */
  argument(name: string): string;
  /** The values of a last argument that takes several, such as `<paths...>`. */
  rest(name: string): string[];
  /** An option by its long name, without dashes in front: `if-version`. */
  option(name: string): string | undefined;
  /** An option that must be a number, 0 or more. */
  number(name: string): number | undefined;
  /** An option that takes several values. Undefined where it is left out. */
  list(name: string): string[] | undefined;
  flag(name: string): boolean;
  /** The project at `<dir>`, closed when the command ends. */
  project(): Project;
  /** Its master, or its draft with `--draft`. */
  data(): JsonObject;
  /** One line, redrawn on a terminal and silent elsewhere. */
  progress(text: string): void;
}

export interface Outcome {
  /** Printed with `--json`. */
  readonly json: unknown;
  /** Printed without it. */
  readonly text: string;
  readonly status?: number;
}

/** One entry of the `commands` export of a feature's `commands.ts`. Import heavy code inside `run`, to start quickly. */
export interface Command {
  /** Such as `audio resolve <dir> <event>`. */
  readonly usage: string;
  readonly summary: string;
  /** Flags as commander writes them, each with its help. `--json` is always there. */
  readonly options?: Readonly<Record<string, string>>;
  /** Leaves out `--draft`. */
  readonly masterOnly?: boolean;
  run(invocation: Invocation): Outcome | Promise<Outcome>;
}

/** The command line speaks English only. */
export function usageFailure(message: string): Failure {
  return new Failure('usage', phrase(message, message));
}

export function recordArgument(text: string): RecordRef {
  const record = parseRecordRef(text);
  if (!record) throw usageFailure(`"${text}" should be COLLECTION:ID, such as quests:my_quest.`);
  return record;
}
