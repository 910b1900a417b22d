import { toast, toastFailure } from '../ui/toast';
import { currentT } from './preferences';
import { hrefOf, useRoute } from './route';
import { site } from './site';

/**
 * Only a site on a web host has an address that works for someone else. Anywhere else the link is the part after `#`,
 * which any copy of the game opens from its search.
 */
export function copyLink(): void {
  const t = currentT();
  const route = hrefOf(useRoute.getState());
  const isPublic = site !== undefined && location.protocol.startsWith('http');
  const done = isPublic
    ? t('The link is copied.', 'Le lien est copié.')
    : t(
        'The link is copied. Whoever has the project, or its site for reviewers, opens it by pasting it in the search.',
        'Le lien est copié. Pour l’ouvrir, collez-le dans la recherche du projet ou de son site de relecture.',
      );
  navigator.clipboard
    .writeText(isPublic ? new URL(route, location.href).href : route)
    .then(() => toast(done), toastFailure);
}

/** The screen that a pasted link or address leads to. */
export function routeInLink(text: string): string | undefined {
  return /#\/\S+/.exec(text)?.[0];
}
