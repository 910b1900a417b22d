import './shell.css';
import { type ReactNode, useEffect } from 'react';
import { allTabs, Outlet } from '../project/features';
import { useT } from '../project/preferences';
import { useRoute } from '../project/route';
import { startSession, useSession } from '../project/session';
import { Boundary } from '../ui/Boundary';
import { Dialogs } from '../ui/Dialog';
import { Busy } from '../ui/Notice';
import { Toasts } from '../ui/toast';
import { Banners, CannotOpen } from './Banners';
import { Conflicts } from './Conflicts';
import { TopBar } from './TopBar';
import { Welcome } from './Welcome';

function Studio(): ReactNode {
  const t = useT();
  const wanted = useRoute(({ tab }) => tab);
  const tabs = allTabs();
  const tab = tabs.find(({ id }) => id === wanted) ?? tabs[0];
  if (!tab) return null;
  return (
    <div className="studio">
      <TopBar tab={tab} />
      <Banners />
      <main className="studio-view" aria-label={t(tab.title)}>
        <Boundary key={tab.id}>
          <tab.View />
        </Boundary>
      </main>
      <Conflicts />
      <Outlet name="background" props={{}} />
    </div>
  );
}

export function App(): ReactNode {
  const t = useT();
  const phase = useSession((state) => state.phase);
  useEffect(() => void startSession(), []);
  return (
    <>
      <Boundary>
        {phase === 'starting' && (
          <main className="empty full-page">
            <Busy>{t('Opening…', 'Ouverture…')}</Busy>
          </main>
        )}
        {phase === 'welcome' && <Welcome />}
        {phase === 'failed' && <CannotOpen />}
        {phase === 'open' && <Studio />}
      </Boundary>
      <Dialogs />
      <Toasts />
    </>
  );
}
