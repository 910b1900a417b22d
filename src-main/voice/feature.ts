import { noteTakes } from '../../src-shared/voice/coverage';
import { implement, type MainFeature } from '../project/implement';
import { noteNewTakes } from './take-texts';

export const feature: MainFeature = { endpoints: [implement(noteTakes, ({ project }) => noteNewTakes(project))] };
