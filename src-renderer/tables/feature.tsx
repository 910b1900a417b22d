import type { Feature } from '../project/features';
import { ResourceEditor } from './ResourceEditor';
import { FlagsEditor, KeptValue, RgbaEditor, VectorEditor } from './value-editors';
import './tables.css';

export const feature: Feature = {
  editors: { resource: ResourceEditor, vector: VectorEditor, rgba: RgbaEditor, flags: FlagsEditor, kept: KeptValue },
};
