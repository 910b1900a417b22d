import { create } from 'zustand';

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

function readRoute(): Route {
  const [steps = '', search] = location.hash.replace(/^#\/?/, '').split('?');
  const [tab = '', ...path] = steps.split('/').filter(Boolean).map(decode);
  return { tab, path, query: Object.fromEntries(new URLSearchParams(search)) };
}

export const useRoute = create<Route>(readRoute);

const lastRoutes = new Map<string, Route>();

function follow(): void {
  const left = useRoute.getState();
  lastRoutes.set(left.tab, left);
  useRoute.setState(readRoute(), true);
}

addEventListener('hashchange', () => {
  if (hrefOf(readRoute()) !== hrefOf(useRoute.getState())) follow();
});

export function hrefOf({ tab, path = [], query = {} }: Destination): string {
  const search = new URLSearchParams(
    Object.entries(query).flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])),
  ).toString();
  return `#/${[tab, ...path].map(encodeURIComponent).join('/')}${search && `?${search}`}`;
}

export function navigate(destination: Destination, { replace = false } = {}): void {
  const href = hrefOf(destination);
  history[replace || href === location.hash ? 'replaceState' : 'pushState'](null, '', href);
  follow();
}

/** Where the user last was in a tab. */
export function lastRouteOf(tab: string): Destination {
  return lastRoutes.get(tab) ?? { tab };
}

/** A record in the data manager; `field` is a path inside it, to land on. */
export function recordRoute(collection: string, id?: string, field: readonly (string | number)[] = []): Destination {
  return {
    tab: 'data',
    path: id === undefined ? [collection] : [collection, id],
    query: { field: field.join('.') || undefined },
  };
}

export function openRecord(collection: string, id?: string, field?: readonly (string | number)[]): void {
  navigate(recordRoute(collection, id, field));
}
