import { isSettingsName } from '../data/collections';

/** Whether no table can have this name: the master uses it for something else, or paths and addresses could not hold it. */
export function isReservedName(name: string): boolean {
  return name === 'schema_version' || name === 'world' || isSettingsName(name) || /^\$|[.:/\\\p{Cc}]/u.test(name);
}
