import { type ReactNode, useEffect, useState } from 'react';
import { own } from '../../src-shared/change/json';
import { type FileMention, findMentions } from '../../src-shared/tables/api';
import { useT } from '../project/preferences';
import { useProjectContext } from '../project/session';
import { call } from '../project/transport';
import { Notice } from '../ui/Notice';
import { toastFailure } from '../ui/toast';

/** Where the game's own files name these records. Undefined while that is looked up. */
export function useFileMentions(collection: string, ids: readonly string[]): readonly FileMention[] | undefined {
  const hasFiles = own(useProjectContext().tables, collection)?.files !== undefined;
  const [mentions, setMentions] = useState<readonly FileMention[]>();
  const [asked] = useState(ids);
  useEffect(() => {
    if (!hasFiles) return;
    call(findMentions, { collection, ids: [...asked] }).then(setMentions, (error: unknown) => {
      setMentions([]);
      toastFailure(error);
    });
  }, [hasFiles, collection, asked]);
  return hasFiles ? mentions : [];
}

export function FileMentions({
  mentions = [],
  isRename = false,
}: {
  mentions: readonly FileMention[] | undefined;
  isRename?: boolean;
}): ReactNode {
  const t = useT();
  if (mentions.length === 0) return null;
  const follows = ({ followsRename }: FileMention): boolean => isRename && followsRename;
  return (
    <>
      <Notice tone="warning">
        {mentions.every(follows)
          ? t('The game names its file here, and will still find it.', 'Le jeu cite son fichier ici, et le retrouvera.')
          : t(
              'The game names its file here. Change these lines before you publish.',
              'Le jeu cite son fichier ici. Modifiez ces lignes avant de publier.',
            )}
      </Notice>
      <ul className="mentions">
        {mentions.map((mention) => (
          <li key={`${mention.file}:${mention.line}:${mention.target}`}>
            <span className="mono">
              {mention.file}:{mention.line}
            </span>{' '}
            {follows(mention) && <span className="muted">{t('follows the rename', 'suit le renommage')}</span>}
          </li>
        ))}
      </ul>
    </>
  );
}
