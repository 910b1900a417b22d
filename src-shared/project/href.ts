/** `#/TAB/STEP/STEP?KEY=VALUE`. Everything that a link should bring back belongs in it. */
export interface Route {
  readonly tab: string;
  readonly path: readonly string[];
  readonly query: Readonly<Record<string, string | undefined>>;
}

export type Destination = Pick<Route, 'tab'> & Partial<Route>;

function decode(step: string): string {
  try {
    return decodeURIComponent(step);
  } catch {
    return step;
  }
}

export function parseHref(href: string): Route {
  const [steps = '', search = ''] = href.replace(/^#\/?/, '').split('?');
  const [tab = '', ...path] = steps.split('/').filter(Boolean).map(decode);
  const pairs = search
    .replaceAll('+', ' ')
    .split('&')
    .filter(Boolean)
    .map((pair) => pair.split(/=(.*)/s, 2).map(decode));
  return { tab, path, query: Object.fromEntries(pairs.map(([key = '', value = '']) => [key, value])) };
}

export function hrefOf({ tab, path = [], query = {} }: Destination): string {
  const search = Object.entries(query)
    .flatMap(([key, value]) => (value === undefined ? [] : [key, value].map(encodeURIComponent).join('=')))
    .join('&')
    .replaceAll('%20', '+');
  return `#/${[tab, ...path].map(encodeURIComponent).join('/')}${search && `?${search}`}`;
}

/** The collection of the record that a screen shows, and which step of its path is the id. */
export function recordStepOf({ tab, path: [first = ''] }: Route): [collection: string, step: number] {
  if (tab === 'paths') return ['rooms', 0];
  return [tab === 'audio' && first === 'clips' ? 'audio_clips' : first, 1];
}
