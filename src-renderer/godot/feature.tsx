import type { Feature } from '../project/features';
import { LevelNotices } from './LevelNotices';

export const feature: Feature = { outlets: { banners: LevelNotices } };
