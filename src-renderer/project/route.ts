import { create } from 'zustand';

import { type Destination, hrefOf, parseHref, type Route } from '../../src-shared/project/href';

export { type Destination, hrefOf, type Route };

function readRoute(): Route {
  return parseHref(location.hash);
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
