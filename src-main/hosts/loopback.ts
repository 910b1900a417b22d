import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { parse } from 'hono/utils/cookie';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { errorCode } from '../project/disk';
import type { Project } from '../project/project';
import { createHandler, type Handler } from './handler';
import { lastPort, USUAL_PORT } from './ports';
import { Studio } from './studio';

export interface ServeOptions {
  readonly folder?: string | undefined;
  readonly port?: number | undefined;
  readonly readOnly?: boolean;
}

export interface Serving {
  readonly url: string;
  close(): Promise<void>;
}

function refuse(status: number, message: string): Response {
  return new Response(message, { status, headers: { 'content-type': 'text/plain; charset=utf-8' } });
}

/** Lets in only a page of this very server that has the token of this run. */
function guard(handler: Handler, port: number, token: string): Handler {
  const hosts = [`127.0.0.1:${port}`, `localhost:${port}`];
  // Cookies ignore ports, so each server needs a name of its own.
  const cookie = `hatchery_${port}`;
  const isToken = (given: string | null | undefined): boolean => {
    const bytes = Buffer.from(given ?? '');
    return bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token));
  };
  return async (request) => {
    const { headers } = request;
    const [host, origin] = [headers.get('host') ?? '', headers.get('origin')];
    const isForeignPart =
      ['cross-site', 'same-site'].includes(headers.get('sec-fetch-site') ?? '') &&
      headers.get('sec-fetch-mode') !== 'navigate';
    if (!hosts.includes(host) || (origin !== null && origin !== `http://${host}`) || isForeignPart) {
      return refuse(403, 'Hatchery answers only its own page, on this machine.');
    }
    const inAddress = isToken(new URL(request.url).searchParams.get('token'));
    if (!inAddress && !isToken(parse(headers.get('cookie') ?? '', cookie)[cookie])) {
      return refuse(401, 'Open the full address that Hatchery printed when it started, with its token.');
    }
    const response = await handler(request);
    if (inAddress) response.headers.append('set-cookie', `${cookie}=${token}; Path=/; HttpOnly; SameSite=Strict`);
    return response;
  };
}

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}

/** A port that was asked for, or else the first free one of the last and the usual. `--port 0` skips the usual one. */
async function listenOnBest(server: Server, wanted: number | undefined, last: number | undefined): Promise<number> {
  if (wanted)
    return listen(server, wanted).catch((error: unknown) => {
      const cause = errorCode(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${errorCode(error)})`;
      throw new Failure(
        'port_unavailable',
        phrase(`Port ${wanted} ${cause}. Give another, or --port 0.`, `Le port ${wanted} est indisponible.`),
      );
    });
  for (const port of [last, wanted ?? USUAL_PORT]) {
    const taken = port && (await listen(server, port).catch(() => undefined));
    if (taken) return taken;
  }
  return listen(server, 0);
}

export async function serve({ folder, port: wanted, readOnly }: ServeOptions): Promise<Serving> {
  let port: number | undefined;
  const keepPort = async (project: Project | undefined): Promise<void> => {
    if (port === undefined || readOnly || project?.readOnly) return;
    const last = lastPort(project?.folder).read();
    if (last === port) return;
    if (project && last !== undefined) studio.earlierPorts.set(project, last);
    await lastPort(project?.folder).write(port);
  };
  const studio: Studio = new Studio({ host: 'browser', readOnly, onOpen: keepPort });
  const server = createServer();
  const close = async (): Promise<void> => {
    server.close();
    await studio.close();
    server.closeAllConnections();
  };
  try {
    if (folder !== undefined) await studio.openOrOffer(folder);
    const project = studio.project(undefined);
    port = await listenOnBest(server, wanted, readOnly ? undefined : lastPort(project?.folder).read());
    await keepPort(project);
    const token = randomBytes(24).toString('hex');
    server.on(
      'request',
      getRequestListener(guard(createHandler(studio), port, token), { overrideGlobalObjects: false }),
    );
    return { url: `http://127.0.0.1:${port}/?token=${token}`, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Serves until Ctrl+C, then lets the saves under way finish. */
export async function serveUntilStopped(options: ServeOptions): Promise<string> {
  const { url, close } = await serve(options);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void close().finally(() => process.exit(0)));
  return url;
}
