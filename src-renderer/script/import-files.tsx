import type { ReactNode } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { decodeUpload } from '../../src-shared/data/api';
import { Failure } from '../../src-shared/messages/failure';
import { problemWords, type ScriptFile } from '../../src-shared/script/yarn-files';
import { importYarn, type YarnImport } from '../../src-shared/script/yarn-import';
import { proposeChange } from '../data/proposal';
import { asNewRecords } from '../data/record-actions';
import { draftDocument } from '../project/documents';
import { currentT, useT } from '../project/preferences';
import { call } from '../project/transport';
import type { NamedFile } from '../ui/files';
import { Notice } from '../ui/Notice';
import { toastFailure } from '../ui/toast';
import { askRewordings } from './RewordingsDialog';

const SHOWN = 20;

/** Where the files are refused, the preview itself says why. */
function ImportNotes({ read }: { read(): YarnImport }): ReactNode {
  const t = useT();
  try {
    const { warnings, started } = read();
    const lines = warnings.map((warning) => t(problemWords(warning)));
    const first = (list: readonly string[]): string[] => [
      ...list.slice(0, SHOWN),
      ...(list.length > SHOWN ? ['…'] : []),
    ];
    const scenes = first(started).join(', ');
    return (
      <>
        {lines.length > 0 && <Notice tone="warning">{first(lines).join('\n')}</Notice>}
        {started.length > 0 && (
          <Notice>
            {t(
              `Nothing jumps to these scenes, so the game may start them: ${scenes}.`,
              `Rien ne mène à ces scènes, le jeu pourra donc les lancer : ${scenes}.`,
            )}
          </Notice>
        )}
      </>
    );
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}

/** Previews the files as one import, since their nodes may jump to one another. */
export async function importYarnFiles(chosen: readonly NamedFile[], languages: readonly string[]): Promise<void> {
  const t = currentT();
  const [first, second] = chosen;
  if (!first) return;
  try {
    const files: ScriptFile[] = [];
    for (const { path, file } of chosen) files.push({ name: path, text: await call(decodeUpload, {}, file) });
    const readWith = (reworded: ReadonlySet<number>): ((draft: JsonObject) => YarnImport) =>
      memoize((data: JsonObject) => importYarn({ data, languages, language: languages[0] ?? 'en' }, files, reworded));
    const unasked = readWith(new Set());
    const reworded = await askRewordings(() => unasked(draftDocument.value).doubts);
    if (!reworded) return;
    const read = reworded.size > 0 ? readWith(reworded) : unasked;
    await proposeChange({
      title: second
        ? t(`Import ${chosen.length} files`, `Importer ${chosen.length} fichiers`)
        : t(`Import ${first.path}`, `Importer ${first.path}`),
      verb: t('Import', 'Importer'),
      allowErrors: true,
      intro: <ImportNotes read={() => read(draftDocument.value)} />,
      change: (draft) => asNewRecords(draft, read(draft).data),
    });
  } catch (error) {
    toastFailure(error);
  }
}
