import { stringifyJson } from '../../src-shared/change/json';
import { parseMessage } from '../../src-shared/change/parse';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { failureSchema, type ProjectEvent, projectEventSchema } from '../../src-shared/project/api';
import type { Endpoint } from '../../src-shared/project/endpoint';
import { site, siteSound } from './site';

/** Browsers refuse a larger body on a request that outlives its page. */
const KEEPALIVE_LIMIT = 16_000;

const listeners = new Set<(event: ProjectEvent) => void>();

function address(route: string, parameters: Record<string, string> = {}): string {
  const project = new URLSearchParams(location.search).get('project');
  return `/api/${route}?${new URLSearchParams(project === null ? parameters : { ...parameters, project })}`;
}

function unreachable(): Failure {
  return new Failure(
    'unreachable',
    phrase(
      'Hatchery is not answering. Start it again, and open the address that it prints.',
      'Hatchery ne répond pas. Relancez-le, puis ouvrez l’adresse qu’il affiche.',
    ),
  );
}

async function request(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => undefined);
  if (response?.ok) return response;
  const refusal = failureSchema.safeParse(await response?.json().catch(() => undefined));
  if (!refusal.success) throw unreachable();
  const { code, words, details } = refusal.data.error;
  throw new Failure(code, words, { details });
}

async function answerTo(name: string, input: string, upload: Blob | undefined): Promise<string> {
  if (site) {
    const answer = new Map(site.answers).get(name);
    if (answer === undefined)
      throw new Failure(
        'read_only',
        phrase('This needs Hatchery itself.', 'Cette action demande l’application Hatchery.'),
      );
    return answer;
  }
  const response = await (upload
    ? request(address(name, { input }), { method: 'POST', body: upload })
    : request(address(name), {
        method: 'POST',
        body: input,
        keepalive: location.protocol === 'http:' && input.length < KEEPALIVE_LIMIT,
      }));
  return response.text().catch(() => Promise.reject(unreachable()));
}

/** Calls the handler. A refusal is thrown as a Failure. */
export async function call<Input, Output>(
  endpoint: Endpoint<Input, Output>,
  input: Input,
  upload?: Blob,
): Promise<Output> {
  return endpoint.output.parse(parseMessage(await answerTo(endpoint.name, stringifyJson(input), upload)));
}

/** The bytes of a file under the audio folder, by its `res://` path. */
export async function fetchSound(path: string): Promise<ArrayBuffer> {
  return site ? siteSound(site.sounds, path) : (await request(address('sound', { path }))).arrayBuffer();
}

/** Where an image of the project is served, by its `res://` path. A static site has those that the game names. */
export function imageUrl(path: string): string | undefined {
  return site ? site.images?.find(([known]) => known === path.normalize('NFC'))?.[1] : address('image', { path });
}

/** Listens to one topic. `connected` is sent whenever the stream opens: events may have been missed before it. */
export function onProjectEvent(topic: string, listener: (event: ProjectEvent) => void): () => void {
  const filtered = (event: ProjectEvent): void => {
    if (event.topic === topic) listener(event);
  };
  listeners.add(filtered);
  return () => listeners.delete(filtered);
}

export function connectEvents(): void {
  if (site) return;
  const emit = (event: ProjectEvent): void => {
    for (const listener of listeners) listener(event);
  };
  const stream = new EventSource(address('events'));
  stream.onopen = () => emit({ topic: 'connected' });
  stream.onmessage = ({ data }: MessageEvent<string>) => emit(projectEventSchema.parse(parseMessage(data)));
  stream.onerror = () => {
    // The browser retries a lost stream by itself, but not one that was refused.
    if (stream.readyState === EventSource.CLOSED) setTimeout(connectEvents, 2000);
  };
}
