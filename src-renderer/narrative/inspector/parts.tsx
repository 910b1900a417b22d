import { Children, type ComponentProps, type ReactNode } from 'react';
import { dotted, type Path } from '../../../src-shared/change/path';
import { nameOf } from '../../../src-shared/data/names';
import { storyIndex } from '../../../src-shared/narrative/graph/story-index';
import { COLORS, type Color } from '../../../src-shared/narrative/plan';
import { eventTitle } from '../../../src-shared/story/event-title';
import { useT } from '../../project/preferences';
import { useMasterGame } from '../../project/session';
import { sourceOf } from '../board/CardNode';
import { COLOR_LOOKS } from '../board/tones';
import { Marked } from '../Marked';
import { useCanWrite, useOnScreen } from '../on-screen';
import { RecordLink } from '../RecordLink';
import { show } from '../view-state';

/** A titled part of the inspector. It is left out when it has nothing to show. */
export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    Children.toArray(children).some((child) => child !== '') && (
      <section className="part" aria-label={title}>
        <h3 className="eyebrow">{title}</h3>
        {children}
      </section>
    )
  );
}

/** A sentence, with the exact field that it comes from. */
export function RuleLine({ at, isReward, children }: { at: Path; isReward?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="line">
      <div className="grow">
        <p className={isReward ? 'reward' : undefined}>{children}</p>
        <code className="muted exact-field" title={dotted(at)}>
          {dotted(at)}
        </code>
      </div>
      <RecordLink at={at} />
    </div>
  );
}

export function RecordLine({
  collection,
  id,
  hint,
  children,
}: {
  collection: string;
  id: string;
  hint?: string;
  children?: ReactNode;
}): ReactNode {
  const t = useT();
  return (
    <div className="line">
      <p className="grow">
        {nameOf(useMasterGame().data, collection, id, t.language)} {hint && <span className="muted small">{hint}</span>}
      </p>
      {children}
      <RecordLink at={[collection, id]} />
    </div>
  );
}

/** Another card: a click goes to it if it is on this board. */
export function CardLine({ id, hint, children }: { id: string; hint?: string; children?: ReactNode }): ReactNode {
  const { game, plan, board, t } = useOnScreen();
  const [card, event] = [board.cards.get(id), storyIndex(game).event(id)];
  const title = card?.face.title ?? (event ? eventTitle(game, event, t) : plan.events.get(id)?.ref.was);
  return (
    <div className="line">
      <p className="grow">
        {card ? (
          <button type="button" className="link card-line clamp" onClick={() => show(id)}>
            {title || t('Untitled', 'Sans titre')}
          </button>
        ) : (
          title
        )}{' '}
        {hint && <span className="muted small">{hint}</span>}
      </p>
      {children}
      {event && <RecordLink at={sourceOf(event)} />}
    </div>
  );
}

interface ProseProps extends Omit<ComponentProps<'textarea'>, 'value' | 'onChange'> {
  readonly label: string;
  readonly value: string | undefined;
  onChange(text: string): void;
}

/** Free text. Each keystroke goes to the plan at once; a copy behind the field highlights the markers. */
export function Prose({ label, value = '', onChange, className = '', ...rest }: ProseProps): ReactNode {
  if (!useCanWrite())
    return (
      value && (
        <p className={`prose-text ${className}`}>
          <Marked text={value} />
        </p>
      )
    );
  return (
    <div className={`prose ${className}`} dir="auto">
      <div aria-hidden>
        <Marked text={value} />
      </div>
      <textarea
        className="input"
        rows={1}
        aria-label={label}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        {...rest}
      />
    </div>
  );
}

export function Swatches({
  value,
  onChange,
}: {
  value: Color | undefined;
  onChange(color: Color | undefined): void;
}): ReactNode {
  const t = useT();
  return (
    <fieldset className="row swatches" aria-label={t('Colour', 'Couleur')}>
      {COLORS.map((color) => (
        <button
          key={color}
          type="button"
          className="swatch"
          data-tone={COLOR_LOOKS[color].tone}
          aria-label={t(COLOR_LOOKS[color].name)}
          title={t(COLOR_LOOKS[color].name)}
          aria-pressed={color === value}
          onClick={() => onChange(color === value ? undefined : color)}
        />
      ))}
    </fieldset>
  );
}
