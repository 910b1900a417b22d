import { FileDown, FileUp, Hash, Mic, Replace } from 'lucide-react';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { decodeUpload } from '../../src-shared/data/api';
import type { ScriptContext } from '../../src-shared/script/read-script';
import { exportYarn } from '../../src-shared/script/yarn-export';
import { importYarn } from '../../src-shared/script/yarn-import';
import { useCanEdit, useLanguages } from '../data/edit';
import { proposeChange } from '../data/proposal';
import type { Action } from '../project/actions';
import { draftDocument } from '../project/documents';
import { currentT, useT } from '../project/preferences';
import { call } from '../project/transport';
import { LineProblems } from '../strings/LineProblems';
import { showDialog } from '../ui/Dialog';
import { chooseFiles, download } from '../ui/files';
import { toastFailure } from '../ui/toast';
import { VoiceDialog } from '../voice/VoiceDialog';
import { ReplaceDialog } from './ReplaceDialog';
import { askRewordings } from './RewordingsDialog';
import { WordCountDialog } from './WordCountDialog';

const contextOf = (data: JsonObject, languages: readonly string[]): ScriptContext => ({
  data,
  languages,
  language: languages[0] ?? 'en',
});

export function exportYarnFile(languages: readonly string[], scene?: string): void {
  download(`${scene ?? 'scenes'}.yarn`, exportYarn(contextOf(draftDocument.value, languages), scene).text);
}

/** Previews each file in turn. */
export async function importYarnFiles(files: readonly File[], languages: readonly string[]): Promise<void> {
  const t = currentT();
  for (const file of files) {
    try {
      const text = await call(decodeUpload, {}, file);
      const context = (draft: JsonObject): ScriptContext => contextOf(draft, languages);
      const reworded = await askRewordings(() => importYarn(context(draftDocument.value), text, file.name).doubts);
      if (!reworded) continue;
      const read = memoize((draft: JsonObject) => importYarn(context(draft), text, file.name, reworded));
      await proposeChange({
        title: t(`Import ${file.name}`, `Importer ${file.name}`),
        verb: t('Import', 'Importer'),
        allowErrors: true,
        intro: <LineProblems list={() => read(draftDocument.value).warnings} />,
        change: (draft) => read(draft).data,
      });
    } catch (error) {
      toastFailure(error);
    }
  }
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
      label: t('Import a .yarn file…', 'Importer un fichier .yarn…'),
      icon: FileUp,
      run: async () => importYarnFiles(await chooseFiles('.yarn', true), languages),
    },
    {
      label: t('Export every scene as .yarn', 'Exporter toutes les scènes en .yarn'),
      icon: FileDown,
      run: () => exportYarnFile(languages),
    },
  ];
}
