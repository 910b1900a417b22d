import './images.css';
import { type ReactNode, useState } from 'react';
import { imageType } from '../../src-shared/images/images';
import { imageUrl } from '../project/transport';
import { useMissingImages } from './missing-images';

interface PortraitProps {
  /** A `res://` path. */
  readonly path: unknown;
  /** The side of its square, in pixels. */
  readonly size?: number;
  /** Shows all of it, where a portrait is cut to its square. */
  readonly isWhole?: boolean;
  /** Shown where the path names no image, or its file is gone. */
  readonly fallback?: ReactNode;
}

/** An image of the project, beside a name that already says whose it is. */
export function Portrait({ path, size = 32, isWhole, fallback = null }: PortraitProps): ReactNode {
  const [broken, setBroken] = useState<string>();
  // A file that has come since it failed to load is tried again.
  const isMissing = useMissingImages(({ paths }) => typeof path === 'string' && paths.has(path));
  if (isMissing && broken !== undefined) setBroken(undefined);
  const url = typeof path === 'string' && imageType(path) ? imageUrl(path) : undefined;
  if (url === undefined || isMissing || url === broken) return fallback;
  return (
    <img
      className="portrait"
      data-whole={isWhole}
      src={url}
      alt=""
      width={size}
      height={size}
      loading="lazy"
      draggable={false}
      onError={() => setBroken(url)}
    />
  );
}
