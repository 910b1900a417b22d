import { Link2, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '../../project/preferences';
import { Button } from '../../ui/Button';
import { newIdea } from '../ideas';
import { linkTo } from '../pick-card';

/** The two ways to go on from a card, be it an idea or a real event. */
export function FollowButtons({ id }: { id: string }): ReactNode {
  const t = useT();
  return (
    <div className="row wrap">
      <Button icon={Plus} onClick={() => newIdea({ after: [id] })}>
        {t('Idea after', 'Idée après')}
      </Button>
      <Button icon={Link2} onClick={() => linkTo([id])}>
        {t('Link to…', 'Relier à…')}
      </Button>
    </div>
  );
}
