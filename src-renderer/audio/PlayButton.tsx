import { Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '../project/preferences';
import { IconButton } from '../ui/Button';
import { stopAudition, useIsAuditioning } from './sound/audition';

interface PlayButtonProps {
  readonly owner: string;
  readonly name: string;
  /** Another control has started this very sound. */
  readonly isPlaying?: boolean;
  /** Left out where there is nothing to hear. */
  readonly play: (() => void) | undefined;
}

export function PlayButton({ owner, name, isPlaying = false, play }: PlayButtonProps): ReactNode {
  const t = useT();
  return useIsAuditioning(owner) || isPlaying ? (
    <IconButton
      icon={Square}
      className="sounding"
      label={t(`Stop ${name}`, `Arrêter ${name}`)}
      onClick={stopAudition}
    />
  ) : (
    <IconButton icon={Play} label={t(`Play ${name}`, `Écouter ${name}`)} disabled={!play} onClick={play} />
  );
}
