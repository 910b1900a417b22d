import { Clapperboard, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Rehearsal } from '../../../src-shared/audio/director/rehearsal';
import { stepsOf } from '../../../src-shared/audio/director/scenes';
import { asList, asObject } from '../../../src-shared/change/json';
import { nameOf, textIn } from '../../../src-shared/data/names';
import { useWording } from '../../data/edit';
import { Button } from '../../ui/Button';
import { RecordPicker } from './RecordPicker';

export function ScenePlayer({ stage }: { stage: Rehearsal }): ReactNode {
  const { data, t } = useWording();
  const { scene } = stage;
  const { speaker, text, options } = asObject(scene && stepsOf(data, scene.id)[scene.step]);
  const ways = asList(options).map(asObject);
  return (
    <>
      <div className="row">
        <RecordPicker
          collection="story_scenes"
          icon={Clapperboard}
          label={t('Run a scene', 'Jouer une scène')}
          onPick={(id) => stage.beginScene(id)}
        />
        {scene && (
          <>
            <strong className="grow truncate">{nameOf(data, 'story_scenes', scene.id, t.language)}</strong>
            {ways.length === 0 && <Button onClick={() => stage.goOn()}>{t('Next', 'Suite')}</Button>}
            <Button icon={SkipForward} onClick={() => stage.skipScene()}>
              {t('Skip', 'Passer')}
            </Button>
          </>
        )}
      </div>
      {text !== undefined && (
        <p>
          {typeof speaker === 'string' && <strong>{nameOf(data, 'characters', speaker, t.language)} </strong>}
          {textIn(text, t.language)}
        </p>
      )}
      {[...ways.entries()].map(([rank, way]) => (
        <button
          key={rank}
          type="button"
          className="list-item link"
          onClick={() => stage.goOn(typeof way.goto === 'string' ? way.goto : undefined)}
        >
          {textIn(way.text, t.language) || rank + 1}
        </button>
      ))}
    </>
  );
}
