import { masterOf } from '../../src-main/data/master';
import { projectContextOf } from '../../src-main/data/project-context';
import { fieldFromJsonSchema, idNamedBy, memberField } from '../../src-shared/data/fields';
import { probe } from '../godot/probe';

/** Where the studio's resources differ from what `load()` gives in `game`, an imported copy of the project or itself. */
export function differencesFromGodot(project, game = project.folder, options = {}) {
  const { tables, schemas } = projectContextOf(project);
  const pathOf = (collection, id) => `res://${tables[collection].files[id]}`;
  const records = Object.keys(tables)
    .filter((name) => schemas[name]?.['x-script'])
    .flatMap((name) =>
      Object.entries(masterOf(project).data[name]).map(([id, record]) => ({ name, record, path: pathOf(name, id) })),
    );
  const found = probe(game, 'resources', { paths: records.map(({ path }) => path) }, options);
  const differences = [];
  let compared = 0;
  const compare = (field, ours, theirs, at) => {
    if (ours?.$godot !== undefined) return;
    if (typeof ours !== 'object' || ours === null || typeof theirs !== 'object' || theirs === null) {
      const id = idNamedBy(field, ours);
      const value = id === undefined ? ours : pathOf(field.collection, id);
      // Vectors and colours hold 32 bits.
      const isSame = typeof value === 'number' ? value === theirs || Math.fround(value) === theirs : value === theirs;
      compared++;
      if (!isSame) differences.push(`${at}: ${JSON.stringify(value)}, and Godot has ${JSON.stringify(theirs)}`);
      return;
    }
    const keys = Object.keys(ours).filter((key) => key !== '$class');
    for (const key of keys)
      compare(
        memberField(field, ours, key),
        ours[key],
        theirs[field?.keyCollection ? pathOf(field.keyCollection, key) : key],
        `${at}.${key}`,
      );
    const declared = ours.$class ? field?.embedded?.(ours.$class) : field;
    if (declared?.kind === 'object') {
      for (const [key, { initial }] of declared.fields)
        if (!(key in ours) && initial !== undefined) compare(undefined, null, theirs[key], `${at}.${key}`);
    } else if (!ours.$class && keys.length !== Object.keys(theirs).length) differences.push(`${at}: other members`);
  };
  for (const { name, record, path } of records)
    compare(fieldFromJsonSchema(schemas[name]), record, found.records[path], path);
  return { ...found, differences, compared };
}
