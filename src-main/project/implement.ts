import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { Endpoint } from '../../src-shared/project/endpoint';
import type { Project } from './project';

export interface CallContext {
  /** The project of the page that calls. Throws where none is open. */
  readonly project: Project;
  /** The raw body, for a call that uploads a file. */
  readonly upload: ReadableStream<Uint8Array> | undefined;
}

export interface Implementation {
  readonly name: string;
  readonly access: 'published' | 'author';
  /** Its answer to `{}` is stored in a static site. */
  readonly inSite: boolean;
  run(context: CallContext, input: unknown): Promise<unknown>;
}

export function implement<Input, Output>(
  { name, access, input: schema }: Endpoint<Input, Output>,
  run: (context: CallContext, input: Input) => Output | Promise<Output>,
  { inSite = false } = {},
): Implementation {
  return {
    name,
    access,
    inSite,
    async run(context, input) {
      const parsed = schema.safeParse(input);
      if (parsed.success) return run(context, parsed.data);
      const cause = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ');
      throw new Failure(
        'bad_request',
        phrase(`Bad call to ${name}: ${cause}`, `Appel incorrect de ${name} : ${cause}`),
      );
    },
  };
}

/** What a feature adds to the handler: the `feature` export of its `feature.ts`. */
export interface MainFeature {
  readonly endpoints: readonly Implementation[];
  /** Runs once when a page's project opens, as to start a watcher. Stop it with `project.onClose`. */
  start?(project: Project): void | Promise<void>;
}
