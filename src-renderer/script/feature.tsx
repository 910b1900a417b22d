import { type ReactNode, useEffect } from 'react';
import { getAt } from '../../src-shared/change/path';
import { nameOf } from '../../src-shared/data/names';
import { YARN_PATH } from '../../src-shared/script/yarn-files';
import { useCanEdit, useLanguages } from '../data/edit';
import { useActions } from '../project/actions';
import type { Feature, OutletProps } from '../project/features';
import { useT } from '../project/preferences';
import { useDroppedFiles } from '../ui/files';
import { Notice } from '../ui/Notice';
import { importYarnFiles } from './import-files';
import { loadKeptScripts, useKeptScripts } from './kept-scripts';
import { useWritingTools } from './tools';

function Background(): ReactNode {
  const [canEdit, languages] = [useCanEdit(), useLanguages()];
  useActions(useWritingTools());
  useEffect(() => {
    if (canEdit) void loadKeptScripts();
  }, [canEdit]);
  useDroppedFiles(YARN_PATH, canEdit ? (files) => void importYarnFiles(files, languages) : undefined);
  return null;
}

function UnfinishedScripts({ draft: { data } }: OutletProps['publishReview']): ReactNode {
  const t = useT();
  const names = (useKeptScripts(({ all }) => all) ?? [])
    .filter(({ scene }) => getAt(data, ['story_scenes', scene]) !== undefined)
    .map(({ scene }) => nameOf(data, 'story_scenes', scene, t.language))
    .join(', ');
  return (
    names && (
      <Notice tone="warning">
        {t(
          `These scenes have text that does not parse yet, and are published without it: ${names}.`,
          `Ces scènes ont un texte qui ne se lit pas encore, et sont publiées sans lui : ${names}.`,
        )}
      </Notice>
    )
  );
}

export const feature: Feature = { outlets: { background: Background, publishReview: UnfinishedScripts } };
