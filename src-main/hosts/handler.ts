import { type Context, Hono } from 'hono';
import { stringifyJson } from '../../src-shared/change/json';
import { parseMessage } from '../../src-shared/change/parse';
import { imageType } from '../../src-shared/images/images';
import { Failure, toFailure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import type { Session } from '../../src-shared/project/api';
import { imagePath } from '../images/image-files';
import { type Project, readOnlyRefusal } from '../project/project';
import { documentEndpoints } from './document-endpoints';
import { fileResponse, pageFile, soundPath } from './files';
import { FEATURES, infoOf, type Studio } from './studio';
import { studioEndpoints } from './studio-endpoints';

export type Handler = (request: Request) => Promise<Response>;

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "media-src 'self' blob:",
  "connect-src 'self'",
  'worker-src blob:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const STATUSES = new Map([
  ['bad_request', 400],
  ['read_only', 403],
  ['path_outside_project', 403],
  ['not_found', 404],
  ['version_conflict', 409],
  ['stale_change', 409],
  ['unexpected', 500],
]);

function jsonResponse(value: unknown, status = 200): Response {
  return new Response(stringifyJson(value), { status, headers: { 'content-type': 'application/json; charset=utf-8' } });
}

function failureResponse(error: unknown): Response {
  const { code, message, words, details } = toFailure(error);
  return jsonResponse({ error: { code, message, words, details } }, STATUSES.get(code) ?? 422);
}

/** Ends when its body is cancelled: under Electron, a request's signal never fires. */
function eventStream(project: Project): Response {
  let stop: (() => void) | undefined;
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      const send = (text: string): void => stream.enqueue(Buffer.from(`${text}\n\n`));
      send('retry: 1000');
      stop = project.subscribe((event) => {
        if (!project.readOnly || (event.topic !== 'draft' && event.topic !== 'plan'))
          send(`data: ${stringifyJson(event)}`);
      });
    },
    cancel: () => stop?.(),
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

/** The fetch handler that both the desktop window and the browser call. */
export function createHandler(studio: Studio): Handler {
  const all = [...studioEndpoints(studio), ...documentEndpoints, ...FEATURES.flatMap(({ endpoints }) => endpoints)];
  const endpoints = new Map(all.map((endpoint) => [endpoint.name, endpoint]));
  const named = (c: Context): Project | undefined => studio.project(c.req.query('project'));
  const projectOf = (c: Context): Project => {
    const project = named(c);
    if (!project)
      throw new Failure(
        'no_project',
        phrase('This page’s project is no longer open.', 'Le projet de cette page n’est plus ouvert.'),
      );
    return project;
  };

  const app = new Hono();
  app.onError(failureResponse);
  app.get('/api/events', (c) => eventStream(projectOf(c)));
  app.get('/api/sound', (c) => {
    const path = c.req.query('path') ?? '';
    return fileResponse(soundPath(projectOf(c), path), path, 'application/octet-stream');
  });
  app.get('/api/image', (c) => {
    const path = c.req.query('path') ?? '';
    return fileResponse(imagePath(projectOf(c), path), path, imageType(path));
  });
  app.post('/api/session', (c) => {
    const project = named(c);
    const { host, readOnly } = studio.options;
    return jsonResponse({
      project: project && infoOf(project),
      failure: studio.startFailure,
      adoptable: studio.adoptable,
      recent: studio.recent(),
      earlierPort: project && studio.earlierPorts.get(project),
      host,
      canOpen: !readOnly,
    } satisfies Session);
  });
  app.post('/api/:name', async (c) => {
    const endpoint = endpoints.get(c.req.param('name'));
    if (!endpoint) throw new Failure('not_found', phrase('There is no such call.', 'Cet appel n’existe pas.'));
    const isAuthors = endpoint.access === 'author';
    if (isAuthors && studio.options.readOnly) throw readOnlyRefusal();
    // An upload takes the body, so its input travels in the address.
    const besideUpload = c.req.query('input');
    const input = parseMessage(besideUpload ?? ((await c.req.text()) || '{}'));
    const context = {
      get project(): Project {
        if (isAuthors && projectOf(c).readOnly) throw readOnlyRefusal();
        return projectOf(c);
      },
      upload: besideUpload === undefined ? undefined : (c.req.raw.body ?? undefined),
    };
    return jsonResponse(await endpoint.run(context, input));
  });
  app.get('*', (c) => pageFile(c.req.path));

  return async (request) => {
    const response = await app.fetch(request);
    response.headers.set('content-security-policy', CONTENT_POLICY);
    response.headers.set('x-content-type-options', 'nosniff');
    response.headers.set('referrer-policy', 'same-origin');
    response.headers.set('cache-control', 'no-store');
    return response;
  };
}
