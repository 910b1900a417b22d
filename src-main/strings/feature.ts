import * as api from '../../src-shared/strings/api';
import { masterOf } from '../data/master';
import { implement, type MainFeature } from '../project/implement';
import { scriptContext } from '../script/context';
import { sourcesFile } from './sources';

const exchange = (): Promise<typeof import('./exchange')> => import('./exchange');

export const feature: MainFeature = {
  endpoints: [
    implement(
      api.exportStrings,
      async ({ project }, { language, extension }) =>
        (await exchange()).stringsFileText(project, language, extension).text,
    ),
    implement(api.readStringsFile, async ({ upload }, { name, encoding }) =>
      (await exchange()).parseStringsFile(Buffer.from(await new Response(upload).arrayBuffer()), name, { encoding }),
    ),
    implement(api.setSourceLanguage, async ({ project }, { language }) =>
      (await exchange()).setSourceLanguage(project, language),
    ),
    implement(api.readTranslationSources, ({ project }) => sourcesFile(project).read()),
    implement(api.recordTranslationSources, async ({ project }, { language, stamps }) => {
      const { addLanguage, recordSources } = await exchange();
      await addLanguage(project, scriptContext(project, masterOf(project).data).languages, language);
      return recordSources(project, language, stamps);
    }),
  ],
};
