import { type ReactNode, useEffect } from 'react';
import { getAt } from '../../src-shared/change/path';
import { nameOf } from '../../src-shared/data/names';
import { useCanEdit, useLanguages } from '../data/edit';
import { useActions } from '../project/actions';
import type { Feature, SlotProps } from '../project/features';
import { useT } from '../project/preferences';
import { Notice } from '../ui/Notice';
import { loadKeptScripts, useKeptScripts } from './kept-scripts';
import { importYarnFiles, useWritingTools } from './tools';

function Background(): ReactNode {
  const [canEdit, languages] = [useCanEdit(), useLanguages()];
  useActions(useWritingTools());
  useEffect(() => {
    if (canEdit) void loadKeptScripts();
  }, [canEdit]);
  useEffect(() => {
    if (!canEdit) return;
    const onDrop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])].filter(({ name }) => /\.yarn$/i.test(name));
      if (files.length === 0) return;
      // Before the editor, which would paste the file, and the sound folders, which would refuse it.
      event.preventDefault();
      event.stopPropagation();
      dispatchEvent(new DragEvent('dragleave', { dataTransfer: event.dataTransfer }));
      void importYarnFiles(files, languages);
    };
    addEventListener('drop', onDrop, { capture: true });
    return () => removeEventListener('drop', onDrop, { capture: true });
  }, [canEdit, languages]);
  return null;
}

function UnfinishedScripts({ draft: { data } }: SlotProps['publishReview']): ReactNode {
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

export const feature: Feature = { slots: { background: Background, publishReview: UnfinishedScripts } };
