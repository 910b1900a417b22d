import { type ReactNode, useState } from 'react';
import { dotted, type Path } from '../../../src-shared/change/path';
import { labelsOfScene, renameLabel } from '../../../src-shared/data/labels';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { useReportRefusedText } from '../../project/refused-text';
import { useTypedText } from '../../ui/use-typed-text';

/**
 * Edits the name of the label at `path`. While the typed text is a name that is already in use, the label keeps its old
 * name, so that its jumps are not mixed with another's.
 */
export function LabelEditor({ path, name }: { path: Path; name: string }): ReactNode {
  const t = useT();
  const typed = useTypedText(name);
  const [obstacle, setObstacle] = useState<'empty' | 'label' | 'jump'>();
  const rename = (to: string): unknown =>
    draftDocument.edit((data) => renameLabel(data, path, to), { group: dotted(path) });
  const type = (text: string): void => {
    const start = typed.type(text);
    const { labels, jumps } = labelsOfScene(draftDocument.value, String(path[1]));
    const isIn = (list: typeof labels): boolean => text !== name && list.some((other) => other.name === text);
    const found = text.trim() === '' ? 'empty' : isIn(labels) ? 'label' : isIn(jumps) ? 'jump' : undefined;
    setObstacle(found);
    rename(found ? start : text);
  };
  const isRefused = typed.text !== undefined && (obstacle === 'empty' || obstacle === 'label');
  useReportRefusedText(isRefused);
  return (
    <div>
      <input
        className="input"
        dir="auto"
        aria-label={t('Label', 'Repère')}
        aria-invalid={isRefused}
        value={typed.text ?? name}
        onChange={({ target }) => type(target.value)}
        onBlur={() => {
          // A name that broken jumps aim at is only taken on blur, since it may be the start of a longer name.
          if (typed.text !== undefined && obstacle === 'jump') rename(typed.text);
          if (!isRefused) typed.forget();
        }}
      />
      {isRefused && (
        <p className="anchor-finding small" data-tone="danger">
          {obstacle === 'label'
            ? t('Another label has this name.', 'Un autre repère porte ce nom.')
            : t('A label needs a name.', 'Un repère doit avoir un nom.')}{' '}
          {t(`This one is still “${name}”.`, `Celui-ci reste « ${name} ».`)}
        </p>
      )}
    </div>
  );
}
