import { ChevronDown } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import * as z from 'zod';
import { create } from 'zustand';
import { writingLanguage } from '../../src-shared/data/translations';
import { languageOptions } from '../../src-shared/strings/language-name';
import { useLanguages } from '../data/edit';
import { useActions } from '../project/actions';
import { readLocal, writeLocal } from '../project/local';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { Segmented, Select } from '../ui/inputs';
import { Menu } from '../ui/Menu';
import { Notice } from '../ui/Notice';
import { keptScriptOf, useKeptScripts } from './kept-scripts';
import { SceneScript } from './SceneScript';
import { exportYarnFile, useWritingTools } from './tools';

const KEY = 'sceneView';
const viewSchema = z.object({
  editor: z.enum(['text', 'form']).catch('text'),
  beside: z.enum(['play', 'branches', 'nothing']).catch('play'),
});
type SceneView = z.infer<typeof viewSchema>;

const useSceneView = create<SceneView>(() => readLocal(KEY, viewSchema) ?? viewSchema.parse({}));

function setSceneView(change: Partial<SceneView>): void {
  useSceneView.setState(change);
  writeLocal(KEY, useSceneView.getState());
}

const Script = memo(SceneScript);

/** A scene's steps, as text or in their `form`, whichever was chosen last. */
export function SceneField({ scene, label, form }: { scene: string; label: string; form: ReactNode }): ReactNode {
  const t = useT();
  const { editor, beside } = useSceneView();
  const [languages, tools] = [useLanguages(), useWritingTools()];
  const [chosen, setLanguage] = useState<string>();
  const isLoaded = useKeptScripts(({ all }) => all !== undefined);
  const kept = keptScriptOf(scene);
  if (kept && chosen !== kept.language) setLanguage(kept.language);
  const language = chosen ?? writingLanguage(languages, t.language);
  const isText = editor === 'text';
  const exportScene = {
    label: t('Export this scene as .yarn', 'Exporter cette scène en .yarn'),
    run: () => exportYarnFile(languages, scene),
  };
  useActions([
    exportScene,
    {
      label: isText
        ? t('Edit the scene in a form', 'Modifier la scène en formulaire')
        : t('Write the scene as text', 'Écrire la scène en texte'),
      run: () => setSceneView({ editor: isText ? 'form' : 'text' }),
    },
  ]);
  return (
    <div className="stack">
      <div className="row wrap">
        <Segmented
          label={t('Editor', 'Éditeur')}
          value={editor}
          options={[
            { value: 'text', label: t('As text', 'En texte') },
            { value: 'form', label: t('As a form', 'En formulaire') },
          ]}
          onChange={(editor) => setSceneView({ editor })}
        />
        {isText && languages.length > 1 && (
          <Select
            label={t('Language of the script', 'Langue du script')}
            value={language}
            disabled={kept !== undefined}
            options={languageOptions(languages, t)}
            onChange={setLanguage}
          />
        )}
        <Menu groups={[tools, [exportScene]]}>
          <Button kind="quiet">
            {t('Writing tools', 'Outils d’écriture')}
            <ChevronDown aria-hidden />
          </Button>
        </Menu>
        <span className="grow" />
        {isText && (
          <Segmented
            label={t('Beside the text', 'À côté du texte')}
            value={beside}
            options={[
              { value: 'play', label: t('Preview', 'Aperçu') },
              { value: 'branches', label: t('Branches', 'Branches') },
              { value: 'nothing', label: t('Text only', 'Texte seul') },
            ]}
            onChange={(beside) => setSceneView({ beside })}
          />
        )}
      </div>
      {!isText && kept && (
        <Notice tone="warning">
          {t(
            'This scene has unfinished text, which the form does not show.',
            'Cette scène a un texte inachevé, que le formulaire ne montre pas.',
          )}
        </Notice>
      )}
      {isText ? isLoaded && <Script scene={scene} language={language} label={label} beside={beside} /> : form}
    </div>
  );
}
