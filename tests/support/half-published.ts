import { contentWith } from '../../src-main/project/json-file';
import { Project } from '../../src-main/project/project';

/** Leaves a project as a publishing of these files does when it is killed after the first. */
export async function halfPublish(folder, values) {
  const project = Project.open(folder);
  const writes = Object.entries(values).map(([label, value]) => {
    const file = project.tableFile(label);
    return { file, expected: file.read(), content: contentWith(file.read(), value) };
  });
  project.home();
  await project.journal.begin(writes);
  await writes[0].file.write(writes[0].content, writes[0].expected);
}
