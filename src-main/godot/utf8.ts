import type { Json } from '../../src-shared/change/json';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { CONFIG_FILE } from '../../src-shared/project/config';
import { UTF8 } from '../project/encoding';
import { type Content, contentWith, type JsonFile } from '../project/json-file';
import type { Project } from '../project/project';
import { type FileWrite, replaceFiles } from '../project/replace-files';
import { godotRootOf } from './addon';

/** The same text in UTF-8 where the project is Godot's, which reads nothing else. */
export function readableByGodot(project: Project, content: Content): Content {
  if (content.encoding.name === 'utf-8' || !godotRootOf(project.folder)) return content;
  return contentWith({ ...content, encoding: UTF8, encoded: new Map() }, content.text.value);
}

/** A file with a new value. It is `model` itself where no byte changes. */
export function rewritten(project: Project, model: Content, value: Json): Content {
  const content = readableByGodot(project, value === model.text.value ? model : contentWith(model, value));
  return content.version === model.version ? model : content;
}

function readIfWhole(file: JsonFile): Content | undefined {
  try {
    return file.read();
  } catch {
    // Whoever needs a broken file reports it.
    return undefined;
  }
}

/** The files that a running game reads, and that it would misread. */
function misreadFiles(project: Project): { file: JsonFile; expected: Content }[] {
  const files = [
    project.fileAt(CONFIG_FILE),
    project.file('master'),
    project.file('contract'),
    ...project.tableFiles(),
  ];
  return files.flatMap((file) => {
    const expected = readIfWhole(file);
    return expected && expected.encoding.name !== 'utf-8' && godotRootOf(project.folder) ? [{ file, expected }] : [];
  });
}

/** The writes that put those files in UTF-8. */
export function writesForGodot(project: Project): FileWrite[] {
  return misreadFiles(project).map((write) => ({ ...write, content: readableByGodot(project, write.expected) }));
}

export async function convertForGodot(project: Project): Promise<void> {
  if (misreadFiles(project).length > 0)
    await project.exclusively('data', () => replaceFiles(project.journal, writesForGodot(project)));
}

export function encodingNotices(project: Project): Phrase[] {
  return misreadFiles(project).map(({ file: { label }, expected: { encoding } }) =>
    phrase(
      `${label} was saved in ${encoding.name}, which Godot misreads. The next publishing, or "hatchery godot install", rewrites it in UTF-8.`,
      `${label} a été enregistré en ${encoding.name}, que Godot lit mal. La prochaine publication, ou « hatchery godot install », le réécrit en UTF-8.`,
    ),
  );
}
