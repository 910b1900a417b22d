import { installGodotAddon } from '../../src-shared/godot/api';
import { implement, type MainFeature } from '../project/implement';
import { hideFromGodot } from './earlier-exports';
import { installAddon } from './install';

export const feature: MainFeature = {
  endpoints: [
    implement(installGodotAddon, async ({ project }) => {
      const done = await installAddon(project.folder);
      hideFromGodot(project);
      return done;
    }),
  ],

  start(project) {
    try {
      if (!project.readOnly) hideFromGodot(project);
    } catch {
      // A broken master or a read-only folder is told elsewhere, and must not keep the project from opening.
    }
  },
};
