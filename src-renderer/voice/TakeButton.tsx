import './voice.css';
import { Volume2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '../project/preferences';
import { IconButton } from '../ui/Button';
import { playTakes, useTakes } from './takes';

/** Plays a line's recording. A line with none has no button. */
export function TakeButton({ id, language }: { id: string | undefined; language: string }): ReactNode {
  const [t, path] = [useT(), useTakes(language).get(id ?? '')];
  return (
    path && (
      <IconButton
        className="take-button"
        icon={Volume2}
        label={t('Hear this line', 'Écouter cette réplique')}
        onClick={() => playTakes([path])}
      />
    )
  );
}
