import { Clapperboard, SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Rehearsal } from '../../../src-shared/audio/director/rehearsal';
import { readGame } from '../../../src-shared/data/game';
import { nameOf, textIn } from '../../../src-shared/data/names';
import { conditionSentence } from '../../../src-shared/data/sentences';
import type { OptionRule } from '../../../src-shared/story/rules';
import { useWording } from '../../data/edit';
import { Button } from '../../ui/Button';
import { RecordPicker } from './RecordPicker';

export function ScenePlayer({ rehearsal }: { rehearsal: Rehearsal }): ReactNode {
  const { data, t } = useWording();
  const { scene, step } = rehearsal;
  const { speaker, text } = step?.kind === 'line' ? step : {};
  const ways = step && 'options' in step ? step.options : [];
  const canBeSkipped = ways.every(({ tests }) => tests.length > 0);
  const labelOf = (way: OptionRule): string =>
    textIn(way.text, t.language) ||
    way.tests
      .filter(({ origin }) => origin === 'own')
      .map((test) => conditionSentence(readGame(data), test, t))
      .join(' · ');
  return (
    <>
      <div className="row">
        <RecordPicker
          collection="story_scenes"
          icon={Clapperboard}
          label={t('Run a scene', 'Jouer une scène')}
          onPick={(id) => rehearsal.beginScene(id)}
        />
        {scene && (
          <>
            <strong className="grow truncate">{nameOf(data, 'story_scenes', scene.id, t.language)}</strong>
            {canBeSkipped && <Button onClick={() => rehearsal.goOn()}>{t('Next', 'Suite')}</Button>}
            <Button icon={SkipForward} onClick={() => rehearsal.skipScene()}>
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
        <button key={rank} type="button" className="list-item link" onClick={() => rehearsal.goOn(rank)}>
          {labelOf(way) || rank + 1}
        </button>
      ))}
    </>
  );
}
