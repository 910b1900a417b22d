import { memoize } from '../../src-shared/change/memo';
import { rewritten } from '../godot/utf8';
import { contentWith, parseContent } from '../project/json-file';
import type { TableFormat } from './format';
import { recordFiles } from './record-files';
import type { TextContent } from './text-files';

const parsed = memoize(({ bytes, label }: TextContent) => parseContent(bytes, label));

/** A folder of JSON files, each one record. A new one is written in the style of another. */
export const jsonRecords: TableFormat = recordFiles('json', (project) => ({
  isCurrent: () => true,
  select: (candidates) => candidates,
  reader: () => ({ read: (file) => parsed(file).value }),
  write: (plan) =>
    plan.map(({ item, isChanged, from, model = from }) => {
      if (!isChanged) return undefined;
      return (model ? rewritten(project, parsed(model), item) : contentWith(undefined, item)).bytes;
    }),
}));
