import { FileDown, FileUp, Hash, Mic, Replace } from 'lucide-react';
import { exportYarn } from '../../src-shared/script/yarn-export';
import { useCanEdit, useLanguages } from '../data/edit';
import type { Action } from '../project/actions';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { showDialog } from '../ui/Dialog';
import { chooseFiles, download } from '../ui/files';
import { VoiceDialog } from '../voice/VoiceDialog';
import { importYarnFiles } from './import-files';
import { ReplaceDialog } from './ReplaceDialog';
import { WordCountDialog } from './WordCountDialog';

export function exportYarnFile(languages: readonly string[], scene?: string): void {
  const context = { data: draftDocument.value, languages, language: languages[0] ?? 'en' };
  download(`${scene ?? 'scenes'}.yarn`, exportYarn(context, scene).text);
}

/** What a writer does to the whole game's text. */
export function useWritingTools(): Action[] {
  const [t, languages, canEdit] = [useT(), useLanguages(), useCanEdit()];
  const count: Action = {
    label: t('Count words', 'Compter les mots'),
    icon: Hash,
    run: () => showDialog((close) => <WordCountDialog onClose={close} />),
  };
  if (!canEdit) return [count];
  return [
    {
      label: t('Find and replace in all text…', 'Chercher et remplacer dans tout le texte…'),
      icon: Replace,
      keys: 'Mod+Shift+H',
      run: () => showDialog((close) => <ReplaceDialog onClose={close} />),
    },
    count,
    {
      label: t('Voice recordings…', 'Enregistrements des voix…'),
      icon: Mic,
      run: () => showDialog((close) => <VoiceDialog onClose={close} />),
    },
    {
      label: t('Import .yarn files…', 'Importer des fichiers .yarn…'),
      icon: FileUp,
      run: async () =>
        importYarnFiles(
          (await chooseFiles('.yarn', true)).map((file) => ({ path: file.name, file })),
          languages,
        ),
    },
    {
      label: t('Export every scene as .yarn', 'Exporter toutes les scènes en .yarn'),
      icon: FileDown,
      run: () => exportYarnFile(languages),
    },
  ];
}
