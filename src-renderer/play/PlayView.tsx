import { CircleAlert, Gamepad2, ShieldCheck } from 'lucide-react';
import { type ReactNode, useLayoutEffect } from 'react';
import { readGame } from '../../src-shared/data/game';
import { storyErrors } from '../../src-shared/play/playable';
import { FindingList } from '../data/FindingList';
import { useActions } from '../project/actions';
import { useT } from '../project/preferences';
import { navigate, useRoute } from '../project/route';
import { useReadOnly } from '../project/session';
import { Segmented } from '../ui/inputs';
import { Empty } from '../ui/Notice';
import { Choices } from './Choices';
import {
  type Play,
  preferDraftToNothing,
  setOn,
  setSource,
  usePlay,
  usePlaytest,
  useShowsPlay,
  useSource,
  useSourceData,
} from './playtest';
import { SaveButton, SavedRuns } from './SavedRuns';
import { Situation } from './Situation';
import { Refusal, StepButtons, Steps } from './Steps';
import { Transcript } from './Transcript';
import { Verdicts } from './Verdicts';
import { WhyNot } from './WhyNot';

function SourceSwitch(): ReactNode {
  const t = useT();
  const source = useSource();
  const other = source === 'draft' ? 'published' : 'draft';
  useActions([
    {
      label:
        other === 'draft'
          ? t('Play the draft', 'Jouer le brouillon')
          : t('Play the published game', 'Jouer le jeu publié'),
      keys: 'D',
      run: () => setSource(other),
    },
  ]);
  const hasIdeas = usePlaytest(({ story }) => story !== undefined);
  const options = [
    { value: 'published', label: t('Published', 'Publié') },
    { value: 'draft', label: t('Draft', 'Brouillon') },
    ...(hasIdeas ? [{ value: 'ideas', label: t('Draft and ideas', 'Brouillon et idées') } as const] : []),
  ] as const;
  return (
    <Segmented label={t('Data to play', 'Données à jouer')} value={source} options={options} onChange={setSource} />
  );
}

function Playtest({ play }: { play: Play }): ReactNode {
  const t = useT();
  useShowsPlay();
  return (
    <div className="play-columns">
      <aside className="play-side scroll" aria-label={t('Runs', 'Parcours')}>
        <SavedRuns play={play} />
        <Steps play={play} />
      </aside>
      <div className="play-centre">
        <Transcript play={play} />
        <Refusal play={play} />
        <Choices play={play} hasKeys />
      </div>
      <aside className="play-side scroll" aria-label={t('State of play', 'État de la partie')}>
        <Situation play={play} />
        <WhyNot play={play} />
      </aside>
    </div>
  );
}

export function PlayView(): ReactNode {
  const t = useT();
  const page = useRoute(({ path }) => (path[0] === 'verdicts' ? 'verdicts' : 'playtest'));
  const [data, source, play, isReadOnly] = [useSourceData(), useSource(), usePlay(), useReadOnly()];
  useLayoutEffect(() => {
    if (page === 'playtest') setOn(true);
  }, [page]);
  useLayoutEffect(() => {
    if (!isReadOnly) preferDraftToNothing();
  }, [isReadOnly]);
  const errors = storyErrors(data);
  const pages = [
    { value: 'playtest', label: t('Playtest', 'Partie d’essai'), icon: Gamepad2 },
    { value: 'verdicts', label: t('Verdicts', 'Verdicts'), icon: ShieldCheck },
  ] as const;
  const isPlaying = page === 'playtest' && play !== undefined;
  return (
    <>
      <div className="toolbar">
        <Segmented
          label={t('Page', 'Page')}
          value={page}
          options={pages}
          onChange={(to) => navigate({ tab: 'play', path: to === 'verdicts' ? [to] : [] })}
        />
        {!isReadOnly && <SourceSwitch />}
        <span className="grow" />
        {isPlaying && <StepButtons play={play} hasKeys />}
        {isPlaying && !isReadOnly && <SaveButton play={play} />}
      </div>
      {errors.length > 0 ? (
        <div className="scroll play-verdicts">
          <Empty icon={CircleAlert} title={t('The story has errors', 'L’histoire a des erreurs')}>
            {t(
              'Playing round them could give a wrong answer. Click one to mend it; your steps are kept.',
              'Les contourner pourrait donner une réponse fausse. Cliquez pour corriger ; vos étapes sont gardées.',
            )}
          </Empty>
          <FindingList data={data} findings={errors} onOpen={() => undefined} />
        </div>
      ) : page === 'verdicts' ? (
        <Verdicts game={readGame(data)} source={source} />
      ) : (
        play && <Playtest play={play} />
      )}
    </>
  );
}
