import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { asList, asObject } from '../../../src-shared/change/json';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { Badge } from '../../ui/Notice';
import { ListEditor } from './containers';

/** A character's lines, in order of priority. */
export function LinesEditor(props: EditorProps): ReactNode {
  const t = useT();
  const fallback = asList(props.value).findIndex((line) => asList(asObject(line).conditions).length === 0);
  const badge = (index: number): ReactNode => {
    if (fallback < 0 || index < fallback) return null;
    return index === fallback ? (
      <Badge>{t('Said otherwise', 'Dite par défaut')}</Badge>
    ) : (
      <Badge tone="warning" icon={EyeOff}>
        {t('Masked', 'Masquée')}
      </Badge>
    );
  };
  return <ListEditor {...props} badge={badge} />;
}
