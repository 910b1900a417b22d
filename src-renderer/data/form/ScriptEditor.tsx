import { Plus, Zap } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { asList, asObject, type Json, type JsonObject } from '../../../src-shared/change/json';
import type { Path } from '../../../src-shared/change/path';
import { ANY, memberField } from '../../../src-shared/data/fields';
import { proposeId } from '../../../src-shared/data/names';
import { type EditorProps, editorFor } from '../../project/features';
import { useT } from '../../project/preferences';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/inputs';
import { setDraftList, setDraftValue, withValue } from '../edit';
import { Anchor, focusPathSoon } from './Anchor';
import { Nested, ObjectEditor } from './containers';
import { ItemList } from './ItemList';
import { LabelEditor } from './LabelEditor';
import { TextEditor } from './leaves';
import { AddressPicker, RuleSentence } from './RuleEditor';

import { insertStep, labelsOf, lineAfter, type Script, stepKinds } from './script-steps';

function Jump({
  script,
  path,
  value,
  optional,
}: {
  script: Script;
  path: Path;
  value: Json | undefined;
  optional?: boolean;
}): ReactNode {
  const t = useT();
  const options = [
    ...(optional ? [{ value: '', label: t('the next step', 'l’étape suivante') }] : []),
    ...[...new Set(labelsOf(script))].map((label) => ({ value: label, label })),
  ];
  return (
    <Select
      label={t('Go to', 'Aller à')}
      value={String(value ?? '')}
      options={options}
      onChange={(label) => setDraftValue(path, label || undefined)}
    />
  );
}

function ChoiceStep({ script, index, step }: { script: Script; index: number; step: JsonObject }): ReactNode {
  const t = useT();
  const path = [...script.path, index, 'options'];
  const options = asList(step.options);
  const optionField = memberField(memberField(script.field, step, 'options'), options, 0);
  const add = (): void => {
    setDraftList(path, [...options, {}]);
    focusPathSoon([...path, options.length]);
  };
  return (
    <div className="grow">
      <ItemList path={path} items={options} label={t('Options', 'Options')} sortable boxed>
        {(option, rank) => (
          <div className="stack">
            <TextEditor
              path={[...path, rank, 'text']}
              field={ANY}
              value={asObject(option).text}
              label={`Option ${rank + 1}`}
            />
            <div className="row muted">
              {t('Then go to', 'Puis aller à')}
              <Jump script={script} path={[...path, rank, 'goto']} value={asObject(option).goto} optional />
            </div>
            <Nested
              path={[...path, rank, 'conditions']}
              field={memberField(optionField, option, 'conditions') ?? ANY}
              value={asObject(option).conditions}
              label={t('Conditions', 'Conditions')}
            />
          </div>
        )}
      </ItemList>
      <Button kind="quiet" icon={Plus} onClick={add}>
        {t('Add an option', 'Ajouter une option')}
      </Button>
    </div>
  );
}

function StepBody({ script, index, step }: { script: Script; index: number; step: JsonObject }): ReactNode {
  const t = useT();
  const path = [...script.path, index];
  const field = (script.field.kind === 'variant' && script.field.cases.get(String(step.type))) || ANY;
  const startNextLine = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    insertStep(script, index + 1, lineAfter(script, index));
  };
  switch (step.type) {
    case 'line':
      return (
        <div className="grow script-line">
          <Nested
            path={[...path, 'speaker']}
            field={memberField(field, step, 'speaker') ?? ANY}
            value={step.speaker}
            label={t('Speaker', 'Qui parle')}
          />
          <Anchor path={[...path, 'text']}>
            <TextEditor
              path={[...path, 'text']}
              field={ANY}
              value={step.text}
              label={t('Text', 'Texte')}
              onKeyDown={startNextLine}
            />
          </Anchor>
        </div>
      );
    case 'set_value':
      return <RuleSentence path={path} rule={step} kind="effects" />;
    case 'choice':
      return <ChoiceStep script={script} index={index} step={step} />;
    case 'label':
      return <LabelEditor path={[...path, 'name']} name={String(step.name ?? '')} />;
    case 'goto':
      return <Jump script={script} path={[...path, 'label']} value={step.label} />;
    case 'end':
      return null;
    default: {
      const Editor = (step.type === 'audio' && editorFor('audio-step')) || ObjectEditor;
      return (
        <div className="grow">
          <Editor path={path} field={field} value={step} label={t('Sound', 'Son')} />
        </div>
      );
    }
  }
}

/** What a team added to a step, beyond the fields of its type. */
function Extras({ script, index, step }: { script: Script; index: number; step: JsonObject }): ReactNode {
  const field = script.field.kind === 'variant' ? script.field.cases.get(String(step.type)) : undefined;
  const extras = field?.kind === 'object' ? Object.entries(step).filter(([key]) => !field.fields.has(key)) : [];
  return (
    extras.length > 0 && (
      <ObjectEditor path={[...script.path, index]} field={ANY} value={Object.fromEntries(extras)} label="" />
    )
  );
}

/** A scene, written like a script: Enter in a line starts the next one. */
export function ScriptEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const script: Script = { path, steps: asList(value).map(asObject), field: field.kind === 'list' ? field.item : ANY };
  const { steps } = script;
  const kinds = stepKinds(t);
  const blanks = new Map<Json | undefined, () => JsonObject>([
    ['line', () => lineAfter(script, steps.length)],
    ['choice', () => ({ type: 'choice', options: [{}, {}] })],
    ['label', () => ({ type: 'label', name: proposeId('label', (name) => labelsOf(script).includes(name)) })],
    ['goto', () => ({ type: 'goto', label: labelsOf(script).at(-1) })],
    ['audio', () => ({ type: 'audio', channel: 'music', mode: 'inherit' })],
    ['end', () => ({ type: 'end' })],
  ]);
  const addEffect = (data: JsonObject, rule: JsonObject): JsonObject =>
    withValue(data, path, [...steps, { type: 'set_value', ...rule }]);
  return (
    <div className="script">
      <ItemList path={path} items={steps} label={label} sortable deep>
        {(item, index) => {
          const step = asObject(item);
          const { name = String(step.type), icon: Icon = Zap } = kinds.get(step.type) ?? {};
          return (
            <>
              <div className="script-step" data-step={String(step.type)}>
                {step.type !== 'line' && (
                  <span className="script-kind row muted small">
                    <Icon aria-hidden />
                    {name}
                  </span>
                )}
                <StepBody script={script} index={index} step={step} />
              </div>
              <Extras script={script} index={index} step={step} />
            </>
          );
        }}
      </ItemList>
      <fieldset className="row wrap script-tools" aria-label={t('Add a step', 'Ajouter une étape')}>
        {[...kinds].map(([type, { name, icon }]) => {
          const blank = blanks.get(type);
          return blank ? (
            <Button key={name} icon={icon} onClick={() => insertStep(script, steps.length, blank())}>
              {name}
            </Button>
          ) : (
            <AddressPicker key={name} kind="effects" trigger={<Button icon={icon}>{name}</Button>} write={addEffect} />
          );
        })}
      </fieldset>
      <p className="muted small">
        {t(
          'Enter starts the next line; Shift+Enter breaks this one.',
          'Entrée commence la réplique suivante ; Maj+Entrée va à la ligne.',
        )}
      </p>
    </div>
  );
}
