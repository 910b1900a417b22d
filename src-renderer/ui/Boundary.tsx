import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { toFailure } from '../../src-shared/messages/failure';
import { currentT } from '../project/preferences';
import { Button } from './Button';
import { Empty, Notice } from './Notice';

/** A view that throws stops here. The work lives in the documents, outside every view, and goes on being saved. */
export class Boundary extends Component<{ compact?: boolean; children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (this.state.error === undefined) return this.props.children;
    const t = currentT();
    const cause = t(toFailure(this.state.error).words);
    const retry = <Button onClick={() => this.setState({ error: undefined })}>{t('Try again', 'Réessayer')}</Button>;
    return this.props.compact ? (
      <Notice tone="danger" actions={retry}>
        {cause}
      </Notice>
    ) : (
      <Empty
        icon={CircleAlert}
        title={t('This view has failed. Your work is safe.', 'Cette vue a échoué. Votre travail est intact.')}
        actions={retry}
      >
        {cause}
      </Empty>
    );
  }
}
