import { ImageOff, Play, Plus, Square, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { baseName } from '../../src-shared/audio/file-names';
import { asObject, entriesOf, type Json } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { type Field, idNamedBy } from '../../src-shared/data/fields';
import { CLASS_KEY, classOf, isGodotPath, isSoundPath } from '../../src-shared/data/godot-values';
import { blankValue } from '../../src-shared/data/infer';
import type { RecordRef } from '../../src-shared/data/names';
import type { ProjectContext } from '../../src-shared/data/project-context';
import { imageType } from '../../src-shared/images/images';
import { listResources } from '../../src-shared/tables/api';
import { setDraftValue, useCanEdit, withValue } from '../data/edit';
import { ObjectEditor } from '../data/form/containers';
import { RecordLink, ReferencePicker } from '../data/form/ReferencePicker';
import { Portrait } from '../images/Portrait';
import type { EditorProps } from '../project/features';
import { useT } from '../project/preferences';
import { useProjectContext } from '../project/session';
import { call, fetchSound } from '../project/transport';
import { IconButton } from '../ui/Button';
import { Picker } from '../ui/Picker';
import { toastFailure } from '../ui/toast';

const recordsByPath = memoize(
  (tables: ProjectContext['tables']): ReadonlyMap<string, RecordRef> =>
    new Map(
      entriesOf(tables).flatMap(([collection, { files }]) =>
        entriesOf(files).map(([id, file]) => [`res://${file}`, { collection, id }]),
      ),
    ),
);

/** No link is left out of a record, unless the script's default is one. */
function none({ field, path }: EditorProps): Json | undefined {
  return field.initial === null && typeof path.at(-1) === 'string' ? undefined : null;
}

function SoundButton({ path }: { path: string }): ReactNode {
  const t = useT();
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (!isPlaying) return;
    const context = new AudioContext();
    const play = async (): Promise<void> => {
      const source = new AudioBufferSourceNode(context, {
        buffer: await context.decodeAudioData(await fetchSound(path)),
      });
      source.onended = () => setPlaying(false);
      source.connect(context.destination);
      source.start();
    };
    play().catch((error: unknown) => {
      setPlaying(false);
      toastFailure(error);
    });
    return () => void context.close();
  }, [isPlaying, path]);
  const name = baseName(path);
  return (
    <IconButton
      icon={isPlaying ? Square : Play}
      label={isPlaying ? t(`Stop ${name}`, `Arrêter ${name}`) : t(`Play ${name}`, `Écouter ${name}`)}
      onClick={() => setPlaying(!isPlaying)}
    />
  );
}

function FilePicker(props: EditorProps): ReactNode {
  const { path, field, value, label } = props;
  const [files, setFiles] = useState<readonly string[]>([]);
  const load = (): void => void call(listResources, { className: field.className ?? '' }).then(setFiles, toastFailure);
  return (
    <span
      className="reference"
      title={isGodotPath(value) ? value : undefined}
      onFocusCapture={files.length > 0 ? undefined : load}
    >
      <Picker
        label={label}
        value={isGodotPath(value) ? value : undefined}
        shown={typeof value === 'string' && value !== '' ? baseName(value) : undefined}
        revision={files.length}
        options={() => files.map((file) => ({ value: file, label: baseName(file), hint: file.slice('res://'.length) }))}
        onPick={(file) => setDraftValue(path, file)}
        onClear={() => setDraftValue(path, none(props))}
      />
    </span>
  );
}

function LinkEditor(props: EditorProps): ReactNode {
  const { path, field, value, label } = props;
  const t = useT();
  const canEdit = useCanEdit();
  const file = isGodotPath(value) ? value : undefined;
  const id = idNamedBy(field, value);
  const records = recordsByPath(useProjectContext().tables);
  const record =
    field.kind === 'reference' && id !== undefined ? { collection: field.collection, id } : records.get(file ?? '');
  const isPicked = canEdit && field.kind === 'reference' && file === undefined;
  const { className = '' } = field;
  const blank = field.embedded?.(className);
  return (
    <div className="row resource-link">
      {file && imageType(file) && <Portrait path={file} size={40} isWhole fallback={<ImageOff aria-hidden />} />}
      {file && isSoundPath(file) && <SoundButton path={file} />}
      {isPicked ? (
        <ReferencePicker
          collection={field.collection}
          id={id}
          label={label}
          clearable
          write={(data, picked) => withValue(data, path, picked ?? none(props))}
        />
      ) : canEdit ? (
        <FilePicker {...props} />
      ) : (
        !record && <p className="words">{file}</p>
      )}
      {record && !isPicked && <RecordLink {...record} />}
      {canEdit && !value && !isPicked && blank?.kind === 'object' && (
        <IconButton
          icon={Plus}
          label={t(`New ${className} inside this record`, `Créer un ${className} dans cette fiche`)}
          onClick={() => setDraftValue(path, { [CLASS_KEY]: className, ...asObject(blankValue(blank)) })}
        />
      )}
    </div>
  );
}

const UNDECLARED: Field = { kind: 'object', fields: new Map() };

/** A link to a record or to another file, or a sub-resource. */
export function ResourceEditor(props: EditorProps): ReactNode {
  const { path, field, value, label } = props;
  const t = useT();
  const canEdit = useCanEdit();
  const name = classOf(value);
  if (name === undefined) return <LinkEditor {...props} />;
  const declared = field.embedded?.(name);
  return (
    <div className="sub-resource">
      <div className="row">
        <span className="muted small grow truncate">{baseName(name)}</span>
        {canEdit && typeof path.at(-1) === 'string' && (
          <IconButton
            icon={X}
            label={t(`Clear ${label}`, `Vider ${label}`)}
            onClick={() => setDraftValue(path, none(props))}
          />
        )}
      </div>
      <ObjectEditor {...props} field={declared?.kind === 'object' ? declared : UNDECLARED} />
    </div>
  );
}
