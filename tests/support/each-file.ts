import fc from 'fast-check';
import { tempFolder } from './project';
import { SEED } from './runs';

fc.configureGlobal({ seed: SEED });

// Files share a process, but not a user's settings.
process.env.HATCHERY_HOME = tempFolder();
