import { sourcesSchema, type TranslationSources } from '../../src-shared/strings/progress';
import type { Project } from '../project/project';
import { SideFile } from './side-file';

export function sourcesFile(project: Project): SideFile<TranslationSources> {
  return new SideFile(project, 'translation_sources.json', sourcesSchema);
}
