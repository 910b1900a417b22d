import { X } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { useT } from '../project/preferences';
import { Button, IconButton } from '../ui/Button';
import type { Pen } from './art/pen';
import { drawPortrait } from './art/people';
import { useOptions } from './options';
import { Picture } from './Picture';
import type { RoomEditor } from './room-editor';

/** The visitor, who says what each change means for those who walk. */
export function Guide({ editor }: { editor: RoomEditor }): ReactNode {
  const { journal } = editor;
  const [t, remark, { skin }] = [useT(), journal.use((state) => state.remark), useOptions()];
  const mood = remark?.mood ?? 'happy';
  const draw = useCallback(
    (pen: Pen) => {
      pen.transform(3.3, 0, 0, 3.3, 36, 36);
      drawPortrait(pen, { skin, outfit: skin === 'woman' ? 0 : 1 }, mood);
    },
    [skin, mood],
  );
  const label = t('Ask the visitor about connectivity', 'Interroger le visiteur sur la connectivité');
  const cancel = (): void => {
    remark?.cancel?.();
    journal.say(undefined);
  };
  return (
    <div className="layout-guide" data-mood={mood}>
      <button
        type="button"
        className="layout-portrait"
        aria-label={label}
        title={label}
        onClick={() => editor.set({ panel: 'connectivity' })}
      >
        <Picture width={72} height={72} draw={draw} />
      </button>
      <div role="status">
        {remark && (
          <div className="layout-bubble row">
            <p className="grow">{t(remark.words)}</p>
            {remark.cancel && <Button onClick={cancel}>{t('Cancel the erasing', 'Annuler l’effacement')}</Button>}
            <IconButton
              icon={X}
              label={t('Close the bubble', 'Fermer la bulle')}
              onClick={() => journal.say(undefined)}
            />
          </div>
        )}
      </div>
    </div>
  );
}
