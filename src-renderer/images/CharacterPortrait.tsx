import type { ReactNode } from 'react';
import { getAt } from '../../src-shared/change/path';
import { draftDocument } from '../project/documents';
import { Portrait } from './Portrait';

/** It is drawn again only when that portrait changes, so a board may hold thousands. */
export function CharacterPortrait({ id = '', size }: { id: string | undefined; size: number }): ReactNode {
  return <Portrait path={draftDocument.use(({ value }) => getAt(value, ['characters', id, 'portrait']))} size={size} />;
}
