import * as api from '../../src-shared/tables/api';
import { implement, type MainFeature } from '../project/implement';
import { expandHome } from '../project/installation';
import { adopt, offerIn } from './adopt';

export const feature: MainFeature = {
  endpoints: [
    implement(api.offerTables, (_, { folder, ids }) => offerIn(expandHome(folder), ids)),
    implement(api.adoptTables, async (_, { folder, choices }) => {
      await adopt(expandHome(folder), choices);
      return {};
    }),
  ],
};
