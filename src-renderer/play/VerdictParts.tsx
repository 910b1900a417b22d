import { CornerDownRight, Footprints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Path } from '../../src-shared/change/path';
import type { PlayWording } from '../../src-shared/play/wording';
import type { Mend } from '../../src-shared/prover/verdict';
import { beatsOf, mendSentence } from '../../src-shared/prover/verdict-words';
import { hrefOf, recordRoute } from '../project/route';
import { Button } from '../ui/Button';
import { replay, type Source } from './playtest';

/** A shorter play is taken in at a glance in the playtest. */
const WORTH_TELLING = 6;

export function fieldHref([collection, id, ...field]: Path): string {
  return hrefOf(recordRoute(String(collection), String(id), field));
}

function FieldLink({ at, children }: { at: Path; children: ReactNode }): ReactNode {
  return (
    <a className="list-item" href={fieldHref(at)}>
      <CornerDownRight size={14} aria-hidden />
      <span className="grow">{children}</span>
    </a>
  );
}

export function Mends({
  wording,
  mends = [],
}: {
  wording: PlayWording;
  mends: readonly Mend[] | undefined;
}): ReactNode {
  if (mends.length === 0) return undefined;
  return (
    <ul className="plain-list">
      {mends.map((mend) => (
        <li key={JSON.stringify(mend)}>
          <FieldLink at={mend.at}>{mendSentence(wording, mend)}</FieldLink>
        </li>
      ))}
    </ul>
  );
}

/** The beats are only worked out once they are asked for, since that plays the whole list. */
export function Beats({ wording, actions }: { wording: PlayWording; actions: readonly string[] | null }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!actions || actions.length < WORTH_TELLING) return undefined;
  return (
    <details className="small" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="muted">{wording.t('The way there', 'Le chemin')}</summary>
      <ol>{isOpen && [...beatsOf(wording, actions).entries()].map(([rank, beat]) => <li key={rank}>{beat}</li>)}</ol>
    </details>
  );
}

export function Answer({
  text,
  actions,
  source,
  label,
}: {
  text: string;
  actions: readonly string[] | null;
  source: Source;
  label: string;
}): ReactNode {
  return (
    <div className="row play-answer">
      <p className="grow">{text}</p>
      {actions && (
        <Button icon={Footprints} onClick={() => replay(actions, source)}>
          {label}
        </Button>
      )}
    </div>
  );
}
