import { Eye, FolderOpen, FolderPlus, MapIcon, Settings2, Sparkles, TrainFront } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { WorldKind } from '../../src-shared/data/format';
import { openProject, openSample } from '../../src-shared/project/api';
import { adoptableIn } from '../../src-shared/tables/api';
import { useT } from '../project/preferences';
import { switchProject, useSession } from '../project/session';
import { call } from '../project/transport';
import { askToAdopt } from '../tables/AdoptDialog';
import { IconButton } from '../ui/Button';
import { showDialog } from '../ui/Dialog';
import { Menu } from '../ui/Menu';
import { Notice } from '../ui/Notice';
import { useAttempt } from '../ui/use-attempt';
import { chooseFolder } from './FolderDialog';
import { usePreferenceActions } from './menu-actions';
import { WorldDialog } from './WorldDialog';

function open(
  folder: string,
  options: { create?: boolean; world?: WorldKind; reviewer?: boolean } = {},
): Promise<void> {
  return call(openProject, { folder, ...options }).then(switchProject);
}

function offer(folder: string): void {
  askToAdopt({
    folder,
    isNew: true,
    onAdopted: () => call(openProject, { folder }).then((project) => switchProject(project, '#/data')),
  });
}

function openOrOffer(folder: string): Promise<void> {
  return open(folder).catch((error: unknown) => {
    const game = adoptableIn(error);
    if (game === undefined) throw error;
    offer(game);
  });
}

export function Welcome(): ReactNode {
  const t = useT();
  const session = useSession((state) => state.session);
  const { attempt, status } = useAttempt(t('Opening…', 'Ouverture…'));
  const adoptable = session?.adoptable;
  useEffect(() => {
    if (adoptable !== undefined) offer(adoptable);
  }, [adoptable]);
  const ways = [
    {
      Icon: Sparkles,
      title: t('Try the sample', 'Essayer l’exemple'),
      help: t(
        'Your own copy of a small game, with the quest of Bob the horse.',
        'Votre propre copie d’un petit jeu, avec la quête de Bob le cheval.',
      ),
      run: () => attempt(() => call(openSample, {}).then(switchProject)),
    },
    {
      Icon: MapIcon,
      title: t('Try the village', 'Essayer le village'),
      help: t(
        'A sample on a map: three quests, one of them with two endings.',
        'Un exemple sur une carte : trois quêtes, dont une à deux fins.',
      ),
      run: () => attempt(() => call(openSample, { world: 'map' }).then(switchProject)),
    },
    {
      Icon: TrainFront,
      title: t('Try the night train', 'Essayer le train de nuit'),
      help: t(
        'A sample with no map, told as a visual novel: dice, detours and rich text.',
        'Un exemple sans carte, raconté comme un roman visuel : dés, détours et texte enrichi.',
      ),
      run: () => attempt(() => call(openSample, { world: 'open' }).then(switchProject)),
    },
    {
      Icon: FolderOpen,
      title: t('Open a folder', 'Ouvrir un dossier'),
      help: t(
        'Your Godot game, as it is. Its JSON tables stay in their own files.',
        'Votre jeu Godot, tel qu’il est. Ses tables JSON restent dans leurs fichiers.',
      ),
      run: () => chooseFolder(t('Open a folder', 'Ouvrir un dossier'), t('Open', 'Ouvrir'), openOrOffer),
    },
    {
      Icon: FolderPlus,
      title: t('New project', 'Nouveau projet'),
      help: t(
        'Empty game data, in a new folder or beside your game. Nothing is overwritten.',
        'Un projet vide, dans un nouveau dossier ou dans celui de votre jeu. Rien n’est écrasé.',
      ),
      run: () =>
        showDialog((close) => (
          <WorldDialog
            onClose={close}
            onChoose={(world) =>
              chooseFolder(t('New project', 'Nouveau projet'), t('Create here', 'Créer ici'), (folder) =>
                open(folder, { create: true, world }),
              )
            }
          />
        )),
    },
    {
      Icon: Eye,
      title: t('Open as a reviewer', 'Ouvrir en relecture'),
      help: t(
        'Read and play the published game. Nothing can be changed.',
        'Lire et jouer le jeu publié. Rien ne peut être modifié.',
      ),
      run: () =>
        chooseFolder(t('Open as a reviewer', 'Ouvrir en relecture'), t('Open', 'Ouvrir'), (folder) =>
          open(folder, { reviewer: true }),
        ),
    },
  ];
  return (
    <main className="welcome stack loose">
      <header className="row">
        <img src="icon.svg" alt="" width={48} height={48} />
        <div className="grow">
          <h1>Hatchery</h1>
          <p className="muted">
            {t(
              'The data, the story and the sound of your Godot game.',
              'Les données, l’histoire et le son de votre jeu Godot.',
            )}
          </p>
        </div>
        <Menu groups={usePreferenceActions()}>
          <IconButton icon={Settings2} label={t('Theme and language', 'Thème et langue')} />
        </Menu>
      </header>
      {session?.failure && <Notice tone="danger">{t(session.failure)}</Notice>}
      <div className="welcome-ways">
        {session?.canOpen &&
          ways.map(({ Icon, title, help, run }) => (
            <button key={title} type="button" className="box stack" onClick={run}>
              <Icon aria-hidden />
              <strong>{title}</strong>
              <span className="muted">{help}</span>
            </button>
          ))}
      </div>
      {status}
      <section className="stack">
        <h2 className="eyebrow">{t('Recent', 'Récents')}</h2>
        <div>
          {session?.recent.map(({ name, folder }) => (
            <button key={folder} type="button" className="list-item" onClick={() => attempt(() => open(folder))}>
              <strong>{name}</strong>
              <span className="muted truncate grow">{folder}</span>
            </button>
          ))}
          {session?.recent.length === 0 && (
            <p className="muted">
              {t('The projects that you open will be listed here.', 'Les projets que vous ouvrez seront listés ici.')}
            </p>
          )}
        </div>
      </section>
    </main>
  );
}
