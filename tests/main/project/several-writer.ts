import { contentWith } from '../../../src-main/project/json-file';
import { Project } from '../../../src-main/project/project';
import { replaceFiles } from '../../../src-main/project/replace-files';

// A process that gives several files new values at once. Null removes one.
const [folder, values] = process.argv.slice(2);
const project = Project.open(folder);
await project.exclusively('data', () => {
  const writes = Object.entries(JSON.parse(values)).map(([label, value]) => {
    const [file, expected] = [project.fileAt(label), project.fileAt(label).read()];
    return { file, expected, content: value ? contentWith(expected, value) : undefined };
  });
  return replaceFiles(project.journal, writes);
});
