import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { asObject, keysOf, objectOf, own } from '../../src-shared/change/json';
import type { Installation } from '../../src-shared/godot/api';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { isInside, outsideProject, readConfig } from '../project/config';
import { filesUnder, readUserFile, writeFailure } from '../project/disk';
import { contentWith, JsonFile } from '../project/json-file';
import { replaceFile } from '../project/replace-file';
import { versionOf } from '../project/tracked-file';
import { ADDON, godotRootOf, PROJECT_FILE, shippedAddon } from './addon';
import { newSettings, withAddonEnabled } from './settings';

/** The fingerprint of each file as it was installed, which tells an old copy from an edited one. */
const MANIFEST = `${ADDON}/.installed.json`;
/** Godot does not know this extension, so it leaves such a file alone. */
const NEW_SUFFIX = '.new';

/** Git may change line ends, and Godot stamps a scene with ids as it saves it: neither is an edit. */
function fingerprintOf(bytes: Buffer): string {
  return versionOf(
    bytes
      .toString('latin1')
      .replaceAll('\r\n', '\n')
      .replace(/ (uid="uid:\/\/\w+"|unique_id=\d+|load_steps=\d+)/g, ''),
  );
}

function checkFolder(folder: string): void {
  const root = godotRootOf(folder);
  if (root !== undefined && root !== folder) {
    throw new Failure(
      'not_godot_root',
      phrase(
        `${folder} lies inside the Godot project ${root}. The addon goes in that folder, with a hatchery.json whose paths lead to the data.`,
        `${folder} est dans le projet Godot ${root}. L’extension va dans ce dossier-là, avec un hatchery.json dont les chemins mènent aux données.`,
      ),
    );
  }
  if (root === undefined && !existsSync(join(folder, readConfig(folder).paths.master))) {
    throw new Failure(
      'not_a_project',
      phrase(
        `${folder} is neither a Godot project nor a Hatchery one. "hatchery init" makes one.`,
        `${folder} n’est ni un projet Godot ni un projet Hatchery. « hatchery init » en crée un.`,
      ),
    );
  }
}

const isScript = (name: string): boolean => name.endsWith('.gd');

/** The scripts that the team has edited, and that an update changes too. */
export function editsInTheWay(folder: string, source = shippedAddon()): string[] {
  const installed = asObject(new JsonFile(join(folder, MANIFEST), MANIFEST).read()?.value.files);
  return filesUnder(source)
    .filter((name) => isScript(name) && existsSync(join(folder, ADDON, name)))
    .filter((name) => {
      const [found, wanted] = [join(folder, ADDON), source].map((root) =>
        fingerprintOf(readUserFile(join(root, name))),
      );
      return found !== wanted && found !== own(installed, name) && wanted !== own(installed, name);
    })
    .map((name) => `${ADDON}/${name}`)
    .sort();
}

/** The new versions of scripts that an update has left beside the team's own. */
export function unmergedScripts(folder: string): string[] {
  return filesUnder(join(folder, ADDON))
    .filter((name) => name.endsWith(NEW_SUFFIX) && isScript(name.slice(0, -NEW_SUFFIX.length)))
    .map((name) => `${ADDON}/${name}`)
    .sort();
}

/** Copies the addon and turns it on. A file that the team has edited is never replaced or removed. */
export async function installAddon(given: string, source = shippedAddon()): Promise<Installation> {
  const folder = resolve(given);
  checkFolder(folder);
  const done: Installation = { written: [], removed: [], kept: [], to_merge: [] };
  const locate = (path: string): string => {
    if (!isInside(folder, path)) throw outsideProject(path);
    return join(folder, path);
  };
  const read = (path: string): Buffer | undefined =>
    existsSync(locate(path)) ? readUserFile(locate(path)) : undefined;
  const write = async (path: string, bytes: Buffer, list = done.written): Promise<void> => {
    mkdirSync(dirname(locate(path)), { recursive: true });
    await replaceFile(locate(path), bytes, { label: path });
    list.push(path);
  };

  // Latin-1 round-trips any bytes, so the rest of the file is kept whatever its encoding.
  const before = read(PROJECT_FILE)?.toString('latin1');
  const settings = withAddonEnabled(before ?? Buffer.from(newSettings(readConfig(folder).name)).toString('latin1'));
  const manifestFile = new JsonFile(locate(MANIFEST), MANIFEST);
  const manifest = manifestFile.read();
  const installed = asObject(manifest?.value.files);
  const shipped = new Map<string, string>();
  try {
    for (const name of filesUnder(source).sort()) {
      const [path, bytes] = [`${ADDON}/${name}`, readUserFile(join(source, name))];
      const [present, wanted] = [read(path), fingerprintOf(bytes)];
      const found = present && fingerprintOf(present);
      shipped.set(name, wanted);
      if (found === wanted) continue;
      if (found === undefined || found === own(installed, name)) await write(path, bytes);
      else {
        done.kept.push(path);
        if (wanted !== own(installed, name)) await write(path + NEW_SUFFIX, bytes, done.to_merge);
      }
    }
    for (const name of filesUnder(locate(ADDON)).filter(
      (file) => keysOf(installed).includes(file) && !shipped.has(file),
    )) {
      const path = `${ADDON}/${name}`;
      const isUntouched = fingerprintOf(readUserFile(locate(path))) === own(installed, name);
      if (isUntouched) for (const file of [path, `${path}.uid`]) rmSync(locate(file), { force: true });
      (isUntouched ? done.removed : done.kept).push(path);
    }
    const next = contentWith(manifest, { files: objectOf(shipped) });
    if (next.version !== manifest?.version) await manifestFile.write(next, manifest);
    if (settings !== before) await write(PROJECT_FILE, Buffer.from(settings, 'latin1'));
  } catch (error) {
    throw writeFailure(join(folder, ADDON), error);
  }
  return done;
}
