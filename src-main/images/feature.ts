import { findMissingImages, listImages } from '../../src-shared/images/images';
import { missingOnDisk } from '../godot/missing-files';
import { implement, type MainFeature } from '../project/implement';
import { imagesUnder } from './image-files';

export const feature: MainFeature = {
  endpoints: [
    implement(listImages, ({ project }) => imagesUnder(project).sort()),
    implement(findMissingImages, ({ project }, { paths }) => paths.filter(missingOnDisk(project))),
  ],
};
