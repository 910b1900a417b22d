import type { ReactNode } from 'react';
import { asList, asObject, type Json, type JsonObject } from '../../../src-shared/change/json';
import type { Path } from '../../../src-shared/change/path';
import { ANY, type Field, memberField } from '../../../src-shared/data/fields';
import { optionsKey } from '../../../src-shared/data/steps';
import { commandWords, fieldWords, speakerWords, writtenWords } from '../../../src-shared/data/words';
import { type EditorProps, editorFor } from '../../project/features';
import { RichWords } from '../../ui/RichWords';
import { useWording } from '../edit';
import { RecordLink } from './ReferencePicker';
import { stepKinds } from './script-steps';

/** When a step or an option holds, of what its schema reads. */
function Provisos({ field, value }: { field: Field | undefined; value: JsonObject }): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const read = (key: string): Json | undefined => memberField(field, value, key) && value[key];
  const words = [
    asList(read('conditions')).length > 0 && `${t('if', 'si')} ${fieldWords(wording, undefined, value.conditions)}`,
    read('once') === true && t('only once', 'une seule fois'),
    read('weight') !== undefined && `${t('weight', 'poids')} ${value.weight}`,
  ].filter(Boolean);
  return words.length > 0 && <span className="muted">{` (${words.join(', ')})`}</span>;
}

function WrittenText({ part }: { part: JsonObject }): ReactNode {
  return <RichWords {...writtenWords(useWording(), part)} />;
}

function Options({ path, field, step }: { path: Path; field: Field; step: JsonObject }): ReactNode {
  const { t } = useWording();
  const key = optionsKey(step.type);
  const optionField = key && memberField(memberField(field, step, key), undefined, 0);
  if (!key || !optionField) return null;
  const body = memberField(optionField, undefined, 'steps');
  return (
    <ul>
      {[...asList(step[key]).map(asObject).entries()].map(([rank, option]) => (
        <li key={rank}>
          {step.type === 'choice' && <WrittenText part={option} />}
          {step.type === 'if' && rank > 0 && t('Otherwise', 'Sinon')}
          <Provisos field={optionField} value={option} />
          {body && <ReadableScript path={[...path, key, rank, 'steps']} field={body} value={option.steps} label="" />}
          {option.goto && <span className="muted">{` → ${option.goto}`}</span>}
        </li>
      ))}
    </ul>
  );
}

/** A scene as a reviewer reads it. */
export function ReadableScript({ path, field, value }: EditorProps): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const kinds = stepKinds(t);
  const AudioStep = editorFor('audio-step');
  const stepField: Field = field.kind === 'list' ? field.item : ANY;
  if (asList(value).length === 0) return null;
  return (
    <dl className="readable-script">
      {[...asList(value).map(asObject).entries()].map(([rank, step]) => (
        <div key={rank} data-step={String(step.type)}>
          <dt>{step.type === 'line' ? speakerWords(wording, step) : kinds.get(step.type)?.name}</dt>
          <dd>
            {step.type === 'line' && <WrittenText part={step} />}
            {(['set_value', 'assign', 'call'].includes(String(step.type)) || step.scene_named !== undefined) &&
              fieldWords(wording, stepField, step)}
            {(step.type === 'goto' || step.type === 'detour') && typeof step.scene === 'string' && (
              <RecordLink collection="story_scenes" id={step.scene} />
            )}
            {(step.type === 'label' || step.type === 'goto') && ` ${step.name ?? step.label ?? ''}`}
            {step.type === 'move' && <RecordLink collection="rooms" id={String(step.room)} />}
            {step.type === 'command' && <code>{commandWords(step)}</code>}
            {step.type === 'audio' && AudioStep && (
              <AudioStep path={[...path, rank]} field={stepField} value={step} label={t('Sound', 'Son')} />
            )}
            <Provisos field={stepField} value={step} />
            <Options path={[...path, rank]} field={stepField} step={step} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
