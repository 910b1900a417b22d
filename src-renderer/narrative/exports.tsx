import { Copy } from 'lucide-react';
import { type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { decodeUpload } from '../../src-shared/data/api';
import { fileName } from '../../src-shared/data/markdown';
import { nameOf } from '../../src-shared/data/names';
import { briefOf, storyTitle } from '../../src-shared/narrative/brief';
import { parsePlan, withImported } from '../../src-shared/narrative/import-plan';
import { readPlan } from '../../src-shared/narrative/read-plan';
import { planDocument } from '../project/documents';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { chooseFiles, download } from '../ui/files';
import { toast, toastFailure } from '../ui/toast';
import { pictureOf } from './board/paint';
import { current, type OnScreen, projectLanguages, write } from './on-screen';

export function boardTitle({ game, plan, board: { subject, storyKey }, t }: OnScreen): string {
  return storyKey === undefined
    ? nameOf(game.data, subject.collection, subject.id, t.language)
    : storyTitle(game, plan, storyKey, t);
}

function copyText(text: string): void {
  navigator.clipboard.writeText(text).then(() => toast(current().t('Copied.', 'Copié.')), toastFailure);
}

/** The brief of the story on screen, or of one of its ideas. */
export function showBrief(idea?: string): void {
  const { game, plan, board, t } = current();
  const brief = briefOf({ game, plan, story: board.storyKey ?? '', languages: projectLanguages() }, t, idea);
  const name = fileName(plan.ideas.get(idea ?? '')?.title ?? boardTitle(current()), 'brief.md');
  showDialog((close) => (
    <Dialog
      wide
      title={t('Implementation brief', 'Fiche d’implémentation')}
      onClose={close}
      submit={{
        label: t('Save as Markdown', 'Enregistrer en Markdown'),
        run: () => download(name, brief, 'text/markdown'),
      }}
      actions={
        <Button icon={Copy} onClick={() => copyText(brief)}>
          {t('Copy', 'Copier')}
        </Button>
      }
    >
      <textarea readOnly className="input brief" aria-label="Markdown" value={brief} />
    </Dialog>
  ));
}

export function exportPlan(): void {
  download('narrative_plan.json', `${stringifyJson(planDocument.value, '  ')}\n`, 'application/json');
}

export async function importPlan(): Promise<void> {
  const [file] = await chooseFiles('.json,application/json');
  if (!file) return;
  try {
    const imported = parsePlan(await call(decodeUpload, {}, file), file.name);
    const { t } = current();
    const ideas = t.count(readPlan(imported).ideas.size, ['idea', 'ideas'], ['idée', 'idées']);
    showDialog((close) => {
      const take = (change: (data: JsonObject) => JsonObject): void => {
        close();
        if (write(change)) toast(t(`Imported: ${ideas}.`, `Importé : ${ideas}.`), { tone: 'success' });
      };
      return (
        <Dialog
          title={t('Import a plan', 'Importer un plan')}
          onClose={close}
          submit={{
            label: t('Add to my plan', 'Ajouter à mon plan'),
            run: () => take((data) => withImported(data, imported)),
          }}
          actions={
            <Button kind="danger" onClick={() => take(() => imported)}>
              {t('Replace my plan', 'Remplacer mon plan')}
            </Button>
          }
        >
          <p>
            {t(
              `${file.name} holds ${ideas}. Where both plans have the same card, the imported one is kept. Undo takes it all back.`,
              `${file.name} contient ${ideas}. Si les deux plans ont la même carte, celle du fichier l’emporte. Vous pourrez tout annuler.`,
            )}
          </p>
        </Dialog>
      );
    });
  } catch (error) {
    toastFailure(error);
  }
}

export function exportPicture(): void {
  const { board, t } = current();
  const name = fileName(boardTitle(current()), 'board.png');
  pictureOf(board, t).toBlob((picture) => {
    if (picture) download(name, picture);
    else
      toast(
        t(
          'The picture could not be made: the board is too large.',
          'L’image n’a pas pu être faite : le tableau est trop grand.',
        ),
        { tone: 'danger' },
      );
  });
}
