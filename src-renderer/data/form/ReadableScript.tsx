import type { ReactNode } from 'react';
import { asList, asObject, type JsonObject } from '../../../src-shared/change/json';
import { ANY, type Field } from '../../../src-shared/data/fields';
import { nameOf, textIn } from '../../../src-shared/data/names';
import { fieldWords } from '../../../src-shared/data/words';
import { type EditorProps, editorFor } from '../../project/features';
import { useWording } from '../edit';
import { stepKinds } from './script-steps';

function Options({ step }: { step: JsonObject }): ReactNode {
  const wording = useWording();
  const { t } = wording;
  return (
    <ul>
      {[...asList(step.options).map(asObject).entries()].map(([rank, { text, conditions, goto }]) => (
        <li key={rank}>
          {textIn(text, t.language)}
          {asList(conditions).length > 0 && (
            <span className="muted">{` (${t('if', 'si')} ${fieldWords(wording, undefined, conditions)})`}</span>
          )}
          {goto && <span className="muted">{` → ${goto}`}</span>}
        </li>
      ))}
    </ul>
  );
}

/** A scene as a reviewer reads it. */
export function ReadableScript({ path, field, value }: EditorProps): ReactNode {
  const wording = useWording();
  const { data, t } = wording;
  const kinds = stepKinds(t);
  const AudioStep = editorFor('audio-step');
  const stepField: Field = field.kind === 'list' ? field.item : ANY;
  return (
    <dl className="readable-script">
      {[...asList(value).map(asObject).entries()].map(([rank, step]) => (
        <div key={rank} data-step={String(step.type)}>
          <dt>
            {step.type === 'line'
              ? typeof step.speaker === 'string' && nameOf(data, 'characters', step.speaker, t.language)
              : kinds.get(step.type)?.name}
          </dt>
          <dd>
            {step.type === 'line' && textIn(step.text, t.language)}
            {step.type === 'set_value' && fieldWords(wording, stepField, step)}
            {step.type === 'choice' && <Options step={step} />}
            {(step.type === 'label' || step.type === 'goto') && String(step.name ?? step.label)}
            {step.type === 'audio' && AudioStep && (
              <AudioStep path={[...path, rank]} field={stepField} value={step} label={t('Sound', 'Son')} />
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
