import type { Feature } from '../project/features';
import { ImageEditor } from './ImageEditor';
import { ImageWatcher } from './missing-images';

export const feature: Feature = { editors: { image: ImageEditor }, outlets: { background: ImageWatcher } };
