import type { ReactNode } from 'react';
import { asObject, type JsonObject } from '../../src-shared/change/json';
import { getAt } from '../../src-shared/change/path';
import { parseAddress } from '../../src-shared/data/address';
import type { Supply } from '../../src-shared/data/schema/supply';
import { supplyOf } from '../../src-shared/data/supply';
import type { PlayWording } from '../../src-shared/play/wording';
import { doubtsOf, reliesOn, type Verdict } from '../../src-shared/prover/verdict';
import { doubtQuestion, helpName } from '../../src-shared/prover/verdict-words';
import { useCanEdit, withValue } from '../data/edit';
import { draftDocument } from '../project/documents';
import { hrefOf, recordRoute } from '../project/route';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { setSource } from './playtest';

export function Doubt({ wording, name }: { wording: PlayWording; name: string }): ReactNode {
  const { game, t } = wording;
  const address = parseAddress(name);
  const at = address ? supplyOf(game, address).at : ['story_functions', name];
  const canAnswer = useCanEdit() && getAt(draftDocument.value, at) !== undefined;
  const answer = (said: Supply): void => {
    draftDocument.edit((data): JsonObject => withValue(data, at, { ...asObject(getAt(data, at)), ...said }));
    setSource('draft');
  };
  return (
    <Notice
      tone="warning"
      actions={
        canAnswer && (
          <>
            <Button onClick={() => answer({ game_always_gives: true })}>{t('Yes, always', 'Oui, toujours')}</Button>
            {address && (
              <Button onClick={() => answer({ game_gives_at_most: 1, game_never_takes: true })}>
                {t('Just once, for good', 'Une seule fois, pour de bon')}
              </Button>
            )}
          </>
        )
      }
    >
      <a className="link" href={hrefOf(recordRoute(String(at[0]), String(at[1])))}>
        {doubtQuestion(wording, name)}
      </a>
    </Notice>
  );
}

/** What a quest's verdict counts on the game for, with a question for each thing that the author has not stated. */
export function Reliance({
  wording,
  verdict,
  quest,
}: {
  wording: PlayWording;
  verdict: Verdict;
  quest: string;
}): ReactNode {
  const doubts = doubtsOf(verdict, quest);
  const stated = reliesOn(verdict, quest).filter((name) => !doubts.includes(name));
  return (
    <>
      {doubts.map((name) => (
        <Doubt key={name} wording={wording} name={name} />
      ))}
      {stated.length > 0 && (
        <p className="muted small">
          {wording.t('It counts on the game for: ', 'Elle compte sur le jeu pour : ')}
          {stated.map((name) => helpName(wording, name)).join(', ')}
        </p>
      )}
    </>
  );
}
