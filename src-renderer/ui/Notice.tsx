import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'violet' | 'teal';

const ICONS: Partial<Record<Tone, LucideIcon>> = { success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Badge({
  tone = 'neutral',
  icon: Icon,
  title,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="badge" data-tone={tone} title={title}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

export function Notice({
  tone = 'neutral',
  actions,
  children,
}: {
  tone?: Tone;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone] ?? Info;
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
      {actions}
    </div>
  );
}

/** An empty screen, which says what to do next. */
export function Empty({
  icon: Icon,
  title,
  actions,
  children,
}: {
  icon: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {actions && <div className="row wrap">{actions}</div>}
    </div>
  );
}

export function Busy({ children }: { children: ReactNode }): ReactNode {
  return (
    <span className="row muted" role="status">
      <LoaderCircle className="spin" aria-hidden />
      {children}
    </span>
  );
}
