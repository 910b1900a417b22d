import type { Feature } from '../project/features';
import { ImageEditor } from './ImageEditor';

export const feature: Feature = { editors: { image: ImageEditor } };
