import * as api from '../../src-shared/tables/api';
import { implement, type MainFeature } from '../project/implement';
import { expandHome } from '../project/installation';
import { adopt } from './adopt';
import { offerIn } from './offer';
import { recordMentions } from './record-mentions';
import { resourceFiles } from './resource-files';

export const feature: MainFeature = {
  endpoints: [
    implement(api.offerTables, (_, { folder, ids }) => offerIn(expandHome(folder), ids)),
    implement(api.adoptTables, async (_, { folder, choices }) => {
      await adopt(expandHome(folder), choices);
      return {};
    }),
    implement(api.findMentions, ({ project }, { collection, ids }) => recordMentions(project, collection, ids)),
    implement(api.listResources, ({ project }, { className }) => resourceFiles(project, className)),
  ],
};
