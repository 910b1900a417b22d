import { changeEvents, type EventChange } from '../../../src-shared/audio/api';
import type { JsonObject } from '../../../src-shared/change/json';
import { refreshProjectContext } from '../../project/session';
import { call } from '../../project/transport';

/** Writes the contract, and once the page shows it gives the changed events as they were. */
export async function saveEvents(...changes: EventChange[]): Promise<JsonObject> {
  const before = await call(changeEvents, { changes });
  await refreshProjectContext();
  return before;
}
