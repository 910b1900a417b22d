import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { toFailure } from '../../src-shared/messages/failure';
import { currentT, useT } from '../project/preferences';
import { Button, IconButton } from './Button';
import { Notice, type Tone } from './Notice';

interface Toast {
  readonly text: string;
  readonly tone?: Tone;
  /** It takes the place of an earlier toast on the same topic. */
  readonly topic?: string;
  readonly action?: { readonly label: string; run(): void };
}

const useToasts = create<{ toasts: readonly Toast[] }>(() => ({ toasts: [] }));

function dismiss(shown: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== shown) }));
}

export function toast(text: string, options: Omit<Toast, 'text'> = {}): void {
  const shown = { text, ...options };
  const stays = (other: Toast): boolean => other.text !== text && (!other.topic || other.topic !== shown.topic);
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.filter(stays).slice(-2), shown] }));
  setTimeout(() => dismiss(shown), options.tone === 'danger' ? 12_000 : 5000);
}

export function toastFailure(error: unknown): void {
  toast(currentT()(toFailure(error).words), { tone: 'danger' });
}

export function Toasts(): ReactNode {
  const t = useT();
  return (
    <div className="toasts stack no-print" role="status" aria-live="polite">
      {useToasts(({ toasts }) => toasts).map((shown) => (
        <Notice
          key={shown.text}
          tone={shown.tone ?? 'neutral'}
          actions={
            <>
              {shown.action && (
                <Button
                  onClick={() => {
                    dismiss(shown);
                    shown.action?.run();
                  }}
                >
                  {shown.action.label}
                </Button>
              )}
              <IconButton icon={X} label={t('Dismiss', 'Masquer')} onClick={() => dismiss(shown)} />
            </>
          }
        >
          {shown.text}
        </Notice>
      ))}
    </div>
  );
}
