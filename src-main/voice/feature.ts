import * as api from '../../src-shared/voice/coverage';
import { implement, type MainFeature } from '../project/implement';
import { acceptTakes, noteNewTakes, noteSheet } from './take-texts';

const done = (work: Promise<void>): Promise<Record<string, never>> => work.then(() => ({}));

export const feature: MainFeature = {
  endpoints: [
    implement(api.noteTakes, ({ project }) => done(noteNewTakes(project))),
    implement(api.noteSheet, ({ project }, { language, ids }) => done(noteSheet(project, language, ids))),
    implement(api.acceptTakes, ({ project }, { language, ids }) => done(acceptTakes(project, language, ids))),
  ],
};
