import type { ReactNode } from 'react';
import { useSoundsSection } from '../audio/SoundsSection';
import { useT } from '../project/preferences';
import { refreshMaster, refreshProjectContext } from '../project/session';
import { useDialogueSection } from '../script/DialogueSection';
import { Dialog, showDialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';
import { useAttempt } from '../ui/use-attempt';
import { useTablesSection } from './TablesSection';
import './tables.css';

interface AdoptDialogProps {
  readonly folder: string;
  /** Whether the folder is no project yet, and becomes one even with no table. */
  readonly isNew: boolean;
  /** Whether it opens because a `.dialogue` file was dropped on the window. */
  readonly isDropped?: boolean;
  onAdopted(): unknown;
  onClose(): void;
}

/** The one offer of all that a game's folder holds, with a section for each kind of thing. */
function AdoptDialog({ folder, isNew, isDropped = false, onAdopted, onClose }: AdoptDialogProps): ReactNode {
  const t = useT();
  const { busy, attempt, status } = useAttempt(t('Reading the game’s files…', 'Lecture des fichiers du jeu…'));
  // The tables come first, since taking them makes the folder a project.
  const sections = [
    useTablesSection({ folder, isNew, attempt }),
    useSoundsSection({ folder, isNew, attempt }),
    useDialogueSection({ folder, isNew, attempt }, isDropped),
  ];
  const chosen = sections.flatMap((section) => section.chosen ?? []);
  const [fault] = sections.flatMap((section) => section.fault ?? []);
  const run = (): void =>
    attempt(async () => {
      for (const section of sections) await section.take();
      await onAdopted();
      onClose();
    });
  const label =
    chosen.length > 0 || !isNew
      ? `${t('Use', 'Utiliser')} ${chosen.join(', ')}`.trim()
      : t('Start with no table', 'Commencer sans table');
  const isReady =
    !busy && fault === undefined && sections.every((section) => section.isReady) && (isNew || chosen.length > 0);
  return (
    <Dialog
      wide
      title={t('What your game holds', 'Ce que contient votre jeu')}
      onClose={onClose}
      submit={{ label, disabled: !isReady, run }}
    >
      <p className="muted">
        {t(
          'Everything stays in its own files, where your game’s code reads it. A table’s files change only when you publish.',
          'Tout reste dans ses fichiers, où le code de votre jeu le lit. Ceux d’une table ne changent que lorsque vous publiez.',
        )}
      </p>
      {sections.map(({ view }) => view)}
      {sections
        .flatMap(({ unread }) => unread)
        .map((why) => (
          <Notice key={why.en} tone="warning">
            {t('Left out:', 'Laissé de côté :')} {t(why)}
          </Notice>
        ))}
      <div className="offer-status">{fault === undefined ? status : <Notice tone="danger">{fault}</Notice>}</div>
    </Dialog>
  );
}

export function askToAdopt(options: Omit<AdoptDialogProps, 'onClose'>): void {
  showDialog((close) => <AdoptDialog {...options} onClose={close} />);
}

/** The offer, for the project that is open. */
export function askToAdoptMore(folder: string, isDropped = false): void {
  askToAdopt({
    folder,
    isNew: false,
    isDropped,
    onAdopted: () => Promise.all([refreshMaster(), refreshProjectContext()]),
  });
}
