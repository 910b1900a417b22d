import '../src-shared/project/no-eval';
import './ui/tokens.css';
import './ui/base.css';
import './ui/controls.css';
import './ui/overlays.css';
import { createRoot } from 'react-dom/client';
import { type Feature, registerFeatures } from './project/features';
import { App } from './shell/App';

registerFeatures(Object.values(import.meta.glob<Feature>('./*/feature.tsx', { eager: true, import: 'feature' })));

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
