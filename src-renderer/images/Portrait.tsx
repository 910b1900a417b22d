import './images.css';
import { type ReactNode, useState } from 'react';
import { imageType } from '../../src-shared/images/images';
import { imageUrl } from '../project/transport';

interface PortraitProps {
  /** A `res://` path. */
  readonly path: unknown;
  /** The side of its square, in pixels. */
  readonly size?: number;
  /** Shown where the path names no image, or its file is gone. */
  readonly fallback?: ReactNode;
}

/** An image of the project, beside a name that already says whose it is. */
export function Portrait({ path, size = 32, fallback = null }: PortraitProps): ReactNode {
  const [broken, setBroken] = useState<string>();
  const url = typeof path === 'string' && imageType(path) ? imageUrl(path) : undefined;
  if (url === undefined || url === broken) return fallback;
  return (
    <img
      className="portrait"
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
