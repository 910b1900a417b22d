import type { ReactNode } from 'react';
import type { EditorProps } from '../../project/features';
import { SceneField } from '../../script/SceneField';
import { ScriptEditor } from './ScriptEditor';

/** A whole scene may be written as text. The body of an option is part of its form. */
export function StepsEditor(props: EditorProps): ReactNode {
  const [collection, scene, ...rest] = props.path;
  const form = <ScriptEditor {...props} />;
  if (collection !== 'story_scenes' || rest.length !== 1) return form;
  return <SceneField scene={String(scene)} label={props.label} form={form} />;
}
