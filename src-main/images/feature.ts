import { listImages } from '../../src-shared/images/images';
import { implement, type MainFeature } from '../project/implement';
import { imagesUnder } from './image-files';

export const feature: MainFeature = {
  endpoints: [implement(listImages, ({ project }) => imagesUnder(project).sort())],
};
