import { Image, ImageOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { baseName } from '../../src-shared/audio/file-names';
import { listImages } from '../../src-shared/images/images';
import { setDraftValue, useCanEdit } from '../data/edit';
import { StringEditor } from '../data/form/leaves';
import type { EditorProps } from '../project/features';
import { useT } from '../project/preferences';
import { call } from '../project/transport';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { SearchInput } from '../ui/inputs';
import { Busy, Empty } from '../ui/Notice';
import { filterOptions } from '../ui/Picker';
import { toastFailure } from '../ui/toast';
import { Portrait } from './Portrait';

const SHOWN = 120;

function ImageDialog({
  title,
  onPick,
  onClose,
}: {
  title: string;
  onPick(path: string): void;
  onClose(): void;
}): ReactNode {
  const t = useT();
  const [paths, setPaths] = useState<readonly string[]>();
  const [query, setQuery] = useState('');
  useEffect(() => {
    call(listImages, {}).then(setPaths, (error: unknown) => {
      setPaths([]);
      toastFailure(error);
    });
  }, []);
  const found = filterOptions(
    (paths ?? []).map((path) => ({ label: baseName(path), hint: path })),
    query,
  );
  return (
    <Dialog wide title={title} onClose={onClose}>
      <SearchInput
        label={t('Search the project’s images', 'Chercher parmi les images du projet')}
        value={query}
        onChange={setQuery}
      />
      {!paths && <Busy>{t('Looking for images…', 'Recherche des images…')}</Busy>}
      {paths && found.length === 0 && (
        <Empty icon={ImageOff} title={t('No image', 'Aucune image')}>
          {t(
            'Put PNG, JPEG, WebP or SVG files anywhere in the project’s folder.',
            'Mettez des fichiers PNG, JPEG, WebP ou SVG dans le dossier du projet.',
          )}
        </Empty>
      )}
      <div className="image-grid">
        {found.slice(0, SHOWN).map(({ label, hint: path }) => (
          <button
            key={path}
            type="button"
            className="list-item"
            title={path}
            onClick={() => {
              onPick(path);
              onClose();
            }}
          >
            <Portrait path={path} size={88} isWhole fallback={<ImageOff aria-hidden />} />
            <span className="small truncate">{label}</span>
          </button>
        ))}
      </div>
      {found.length > SHOWN && (
        <p className="muted small">{t('Search to see the others.', 'Cherchez pour voir les autres.')}</p>
      )}
    </Dialog>
  );
}

export function ImageEditor(props: EditorProps): ReactNode {
  const [t, canEdit] = [useT(), useCanEdit()];
  const { path, value, label } = props;
  const pick = (): void =>
    showDialog((close) => <ImageDialog title={label} onPick={(image) => setDraftValue(path, image)} onClose={close} />);
  if (!canEdit)
    return <Portrait path={value} size={96} isWhole fallback={<p className="words">{String(value ?? '')}</p>} />;
  return (
    <div className="row">
      <Portrait
        path={value}
        size={56}
        isWhole
        fallback={value ? <ImageOff role="img" aria-label={t('No such image', 'Image introuvable')} /> : null}
      />
      <StringEditor {...props} />
      <Button icon={Image} onClick={pick}>
        {t('Pick…', 'Choisir…')}
      </Button>
    </div>
  );
}
