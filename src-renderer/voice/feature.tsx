import { type ReactNode, useEffect } from 'react';
import { noteTakes } from '../../src-shared/voice/coverage';
import { useCanEdit } from '../data/edit';
import type { Feature } from '../project/features';
import { useProjectContext } from '../project/session';
import { call } from '../project/transport';
import { allTakes } from './takes';

/** A take's words are noted as it arrives, before its line can be rewritten. The voice dialog reports any fault. */
function Background(): ReactNode {
  const [takes, canEdit] = [allTakes(useProjectContext()), useCanEdit()];
  useEffect(() => {
    if (canEdit && takes.length > 0) call(noteTakes, {}).catch(() => undefined);
  }, [takes, canEdit]);
  return null;
}

export const feature: Feature = { outlets: { background: Background } };
