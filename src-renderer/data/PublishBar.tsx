import { CircleAlert, CircleCheck, History, TriangleAlert, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { useActions } from '../project/actions';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { lastRouteOf, navigate, useRoute } from '../project/route';
import { useReadOnly } from '../project/session';
import { Button, IconButton } from '../ui/Button';
import { showDialog } from '../ui/Dialog';
import { useCanEdit } from './edit';
import { useProblems } from './findings';
import { HistoryDialog, WhatChangedDialog } from './HistoryDialog';
import { PublishDialog, useUnpublished } from './PublishDialog';

export const useProblemsPanel = create<{ open: boolean }>(() => ({ open: false }));

function toggleProblems(): void {
  const inData = useRoute.getState().tab === 'data';
  useProblemsPanel.setState(({ open }) => ({ open: !inData || !open }));
  if (!inData) navigate(lastRouteOf('data'));
}

function AuthorBar(): ReactNode {
  const t = useT();
  const [findings, unpublished, canEdit] = [useProblems(), useUnpublished().list.length, useCanEdit()];
  const hasClashes = draftDocument.use(({ clashes }) => clashes.length > 0);
  const errors = findings.filter(({ level }) => level === 'error').length;
  const publish = (): void => showDialog((close) => <PublishDialog onClose={close} />);
  const history = (): void => showDialog((close) => <HistoryDialog onClose={close} />);
  useActions([
    {
      label: t('Review and publish…', 'Relire et publier…'),
      icon: Upload,
      keys: 'Mod+Shift+U',
      disabled: !canEdit,
      run: publish,
    },
    { label: t('History…', 'Historique…'), icon: History, run: history },
    {
      label: t('Show or hide the problems', 'Afficher ou masquer les problèmes'),
      icon: TriangleAlert,
      keys: 'Mod+J',
      run: toggleProblems,
    },
  ]);
  const summary = `${t.count(errors, ['error', 'errors'], ['erreur', 'erreurs'])}, ${t.count(findings.length - errors, ['warning', 'warnings'], ['avertissement', 'avertissements'])}`;
  return (
    <>
      <Button
        kind={errors > 0 ? 'danger' : 'quiet'}
        icon={errors > 0 ? CircleAlert : findings.length > 0 ? TriangleAlert : CircleCheck}
        aria-label={`${t('Problems:', 'Problèmes :')} ${summary}`}
        title={summary}
        onClick={toggleProblems}
      >
        {errors || findings.length}
      </Button>
      <IconButton icon={History} label={t('History', 'Historique')} onClick={history} />
      <Button
        kind={unpublished > 0 ? 'primary' : 'plain'}
        icon={hasClashes ? TriangleAlert : Upload}
        disabled={!canEdit}
        onClick={publish}
      >
        {t('Publish…', 'Publier…')}
        {unpublished > 0 && <span>{unpublished}</span>}
      </Button>
    </>
  );
}

function ReviewerBar(): ReactNode {
  const t = useT();
  const action = {
    label: t('What changed', 'Ce qui a changé'),
    icon: History,
    run: () => showDialog((close) => <WhatChangedDialog onClose={close} />),
  };
  useActions([action]);
  return <IconButton icon={History} label={action.label} onClick={action.run} />;
}

export function PublishBar(): ReactNode {
  return useReadOnly() ? <ReviewerBar /> : <AuthorBar />;
}
