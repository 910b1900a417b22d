import { CircleArrowUp, Ellipsis, Filter, Plus, Zap } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { asList, asObject, type JsonObject } from '../../../src-shared/change/json';
import { getAt, type Path } from '../../../src-shared/change/path';
import { ANY, type Field, labelFromKey, memberField } from '../../../src-shared/data/fields';
import { BASE_SCHEMA, formatOf, isAvailable } from '../../../src-shared/data/format';
import { optionsKey } from '../../../src-shared/data/steps';
import { draftDocument } from '../../project/documents';
import { type EditorProps, editorFor } from '../../project/features';
import { useT } from '../../project/preferences';
import { Button, IconButton } from '../../ui/Button';
import { setDraftList, withValue } from '../edit';
import { askToUpgrade } from '../upgrade';
import { Anchor, focusPathSoon } from './Anchor';
import { Nested, ObjectEditor } from './containers';
import { ItemList } from './ItemList';
import { LabelEditor } from './LabelEditor';
import { TextEditor } from './leaves';
import { AddressPicker, RuleSentence } from './RuleEditor';
import { blankStep, insertStep, lineAfter, type Script, stepKinds } from './script-steps';
import { AssignedPicker, CommandFields, GotoFields, LabelSelect, OnceToggle } from './step-fields';

/** A step, an option or a branch, with what its schema says of it. */
interface PartProps {
  readonly path: Path;
  readonly field: Field;
  readonly value: JsonObject;
}

function has({ field }: PartProps, key: string): boolean {
  return memberField(field, undefined, key) !== undefined;
}

/** One field of a part, if this schema has it. */
function Member({ of, name, label }: { of: PartProps; name: string; label: string }): ReactNode {
  const field = memberField(of.field, undefined, name);
  return field && <Nested path={[...of.path, name]} field={field} value={of.value[name]} label={label} />;
}

/** The fields that most lines, options and commands do without. */
const DETAILS = ['speaker_name', 'markup', 'values', 'tags', 'no_wait'];

function detailsOf(part: PartProps): string[] {
  const isOption = part.value.type === undefined;
  return [...(isOption ? ['speaker'] : []), ...DETAILS].filter((key) => has(part, key));
}

/** They stay folded, under the names of those that are set. */
function Details({ isOpen = false, ...part }: PartProps & { isOpen?: boolean }): ReactNode {
  const t = useT();
  const { path, field, value } = part;
  const fields = new Map(detailsOf(part).map((key) => [key, memberField(field, undefined, key) ?? ANY]));
  const set = [...fields].filter(([key]) => value[key] !== undefined);
  return (
    <details className="field-fold" open={isOpen}>
      <summary className="muted small">
        {set.map(([key, inner]) => t(inner.label ?? labelFromKey(key))).join(', ') || t('More', 'Plus')}
      </summary>
      <ObjectEditor
        path={path}
        field={{ kind: 'object', fields }}
        value={Object.fromEntries(set.map(([key]) => [key, value[key]]))}
        label=""
      />
    </details>
  );
}

function Option({ type, rank, ...option }: PartProps & { type: string; rank: number }): ReactNode {
  const t = useT();
  const { path, value } = option;
  const isOtherwise = rank > 0 && asList(value.conditions).length === 0;
  return (
    <div className="stack">
      {type === 'choice' && (
        <TextEditor path={[...path, 'text']} field={ANY} value={value.text} label={`Option ${rank + 1}`} />
      )}
      <div className="row wrap muted">
        {type === 'choice' && t('Then go to', 'Puis aller à')}
        {type === 'choice' && (
          <LabelSelect
            path={[...path, 'goto']}
            scene={String(path[1])}
            value={value.goto}
            none={t('the next step', 'l’étape suivante')}
          />
        )}
        {type === 'if' &&
          (isOtherwise ? t('Otherwise', 'Sinon') : rank > 0 ? t('Otherwise, if', 'Sinon, si') : t('If', 'Si'))}
        {type === 'random' && t('Weight (1 if empty)', 'Poids (1 si vide)')}
        {type === 'random' && <Member of={option} name="weight" label={t('Weight', 'Poids')} />}
        {has(option, 'once') && <OnceToggle path={path} value={value} />}
      </div>
      {detailsOf(option).length > 0 && <Details {...option} />}
      <Member of={option} name="conditions" label={t('Conditions', 'Conditions')} />
      <Member of={option} name="steps" label={t(`Steps of ${rank + 1}`, `Étapes de ${rank + 1}`)} />
      <Extras {...option} />
    </div>
  );
}

function Options({ path: stepPath, field, value }: PartProps): ReactNode {
  const t = useT();
  const [type, key] = [String(value.type), optionsKey(value.type) ?? 'options'];
  const [path, options] = [[...stepPath, key], asList(value[key])];
  const optionField = memberField(memberField(field, value, key), options, 0) ?? ANY;
  const [label, more] =
    type === 'if'
      ? [t('Branches', 'Branches'), t('Add a branch', 'Ajouter une branche')]
      : type === 'random'
        ? [t('Outcomes', 'Issues'), t('Add an outcome', 'Ajouter une issue')]
        : type === 'group'
          ? [t('Candidates', 'Candidats'), t('Add a candidate', 'Ajouter un candidat')]
          : [t('Options', 'Options'), t('Add an option', 'Ajouter une option')];
  const add = (): void => {
    setDraftList(path, [...options, {}]);
    focusPathSoon([...path, options.length]);
  };
  return (
    <div className="script-options">
      <ItemList path={path} items={options} label={label} sortable boxed>
        {(option, rank) => (
          <Option type={type} rank={rank} path={[...path, rank]} field={optionField} value={asObject(option)} />
        )}
      </ItemList>
      <Button kind="quiet" icon={Plus} onClick={add}>
        {more}
      </Button>
    </div>
  );
}

function StepFields({ onEnter, ...step }: PartProps & { onEnter(): void }): ReactNode {
  const t = useT();
  const { path, field, value } = step;
  const startNextLine = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    onEnter();
  };
  switch (field === ANY ? undefined : value.type) {
    case 'line':
      return (
        <div className="grow script-line">
          <Member of={step} name="speaker" label={t('Speaker', 'Qui parle')} />
          <Anchor path={[...path, 'text']}>
            <TextEditor
              path={[...path, 'text']}
              field={ANY}
              value={value.text}
              label={t('Text', 'Texte')}
              onKeyDown={startNextLine}
            />
          </Anchor>
        </div>
      );
    case 'set_value':
      return <RuleSentence path={path} rule={value} kind="effects" />;
    case 'label':
      return <LabelEditor path={[...path, 'name']} name={String(value.name ?? '')} />;
    case 'goto':
    case 'detour':
      if (value.scene_named !== undefined && has(step, 'scene_named'))
        return <Member of={step} name="scene_named" label={t('Scene', 'Scène')} />;
      return value.type === 'goto' ? (
        <GotoFields path={path} value={value} canLeave={has(step, 'scene')} />
      ) : (
        <Member of={step} name="scene" label={t('Scene', 'Scène')} />
      );
    case 'assign':
      return (
        <div className="row grow">
          <AssignedPicker path={path} value={value} />
          <span className="muted">{t('becomes', 'devient')}</span>
          <div className="grow">
            <Member of={step} name="to" label={t('Value', 'Valeur')} />
          </div>
        </div>
      );
    case 'call':
      return (
        <div className="grow">
          <Member of={step} name="expression" label={t('Function', 'Fonction')} />
        </div>
      );
    case 'move':
      return <Member of={step} name="room" label={t('Room', 'Salle')} />;
    case 'command':
      return <CommandFields path={path} value={value} />;
    case 'choice':
    case 'if':
    case 'random':
    case 'group':
    case 'return':
    case 'end':
      return null;
    default: {
      const Editor = (value.type === 'audio' && editorFor('audio-step')) || ObjectEditor;
      return (
        <div className="grow">
          <Editor path={path} field={field} value={value} label={t('Sound', 'Son')} />
        </div>
      );
    }
  }
}

/** What a team added to a step or an option, beyond the fields of its type. */
function Extras({ path, field, value }: PartProps): ReactNode {
  const extras = field.kind === 'object' ? Object.entries(value).filter(([key]) => !field.fields.has(key)) : [];
  return extras.length > 0 && <ObjectEditor path={path} field={ANY} value={Object.fromEntries(extras)} label="" />;
}

function Step({ script, index, value }: { script: Script; index: number; value: JsonObject }): ReactNode {
  const t = useT();
  const field = (script.field.kind === 'variant' && script.field.cases.get(String(value.type))) || ANY;
  const step = { path: [...script.path, index], field, value };
  const { name = String(value.type), icon: Icon = Zap } = stepKinds(t).get(value.type) ?? {};
  const [isAsked, setAsked] = useState(false);
  const [wantsDetails, setWantsDetails] = useState(false);
  const details = detailsOf(step);
  const hasDetails = details.some((key) => value[key] !== undefined);
  // Emptying the last of them must not take the field from under the caret.
  const [hadDetails, setHadDetails] = useState(false);
  if (hasDetails && !hadDetails) setHadDetails(true);
  const showsDetails = wantsDetails || hasDetails || hadDetails;
  const isGuarded = has(step, 'conditions') && (isAsked || asList(value.conditions).length > 0 || value.once === true);
  return (
    <>
      <div className="script-step" data-step={String(value.type)}>
        {value.type !== 'line' && (
          <span className="script-kind row muted small">
            <Icon aria-hidden />
            {name}
          </span>
        )}
        <StepFields {...step} onEnter={() => insertStep(script, index + 1, lineAfter(script, index))} />
        {has(step, 'conditions') && !isGuarded && (
          <IconButton
            className="on-hover script-guard-button"
            icon={Filter}
            label={t('Only if…', 'Seulement si…')}
            onClick={() => setAsked(true)}
          />
        )}
        {details.length > 0 && !showsDetails && (
          <IconButton
            className="on-hover script-guard-button"
            icon={Ellipsis}
            label={t('More…', 'Plus…')}
            onClick={() => setWantsDetails(true)}
          />
        )}
      </div>
      {showsDetails && <Details {...step} isOpen={wantsDetails} />}
      {isGuarded && (
        <div className="script-guard">
          <span className="muted small">{t('Only if', 'Seulement si')}</span>
          <Member of={step} name="conditions" label={t('Conditions', 'Conditions')} />
          {has(step, 'once') && <OnceToggle path={step.path} value={value} />}
        </div>
      )}
      {field !== ANY && optionsKey(value.type) && <Options {...step} />}
      <Extras {...step} />
    </>
  );
}

/** A button for each kind of step that this game can play. */
function StepTools({ script, onAdded }: { script: Script; onAdded?: () => void }): ReactNode {
  const t = useT();
  const format = draftDocument.use(({ value }) => formatOf(value));
  const { path, steps, field } = script;
  const kinds = [...stepKinds(t)].filter(([type]) => {
    const known = field.kind === 'variant' ? field.cases.get(String(type)) : undefined;
    return known && isAvailable(known, format);
  });
  const addEffect = (data: JsonObject, rule: JsonObject): JsonObject => {
    onAdded?.();
    return withValue(data, path, [...asList(getAt(data, path)), { type: 'set_value', ...rule }]);
  };
  const add = (type: string): void => {
    insertStep(script, steps.length, blankStep(script, type));
    onAdded?.();
  };
  return (
    <fieldset className="row wrap script-tools" aria-label={t('Add a step', 'Ajouter une étape')}>
      {kinds.map(([type, { name, icon }]) =>
        type === 'set_value' ? (
          <AddressPicker key={name} kind="effects" trigger={<Button icon={icon}>{name}</Button>} write={addEffect} />
        ) : (
          <Button key={name} icon={icon} onClick={() => add(String(type))}>
            {name}
          </Button>
        ),
      )}
      {format.version === BASE_SCHEMA && (
        <Button kind="quiet" icon={CircleArrowUp} onClick={askToUpgrade}>
          {t('Upgrade for branches and rolls…', 'Mettre à niveau pour les branches et tirages…')}
        </Button>
      )}
    </fieldset>
  );
}

/** A scene, or the body of one of its options, written like a script: Enter in a line starts the next one. */
export function ScriptEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const script: Script = { path, steps: asList(value).map(asObject), field: field.kind === 'list' ? field.item : ANY };
  const isBody = path.some((step) => typeof step === 'number');
  const [showsTools, setShowsTools] = useState(false);
  return (
    <div className="scene-steps" data-body={isBody}>
      <ItemList
        path={path}
        items={script.steps}
        label={label}
        sortable
        deep={(step) => !optionsKey(asObject(step).type)}
      >
        {(step, index) => <Step script={script} index={index} value={asObject(step)} />}
      </ItemList>
      {isBody && (
        <Button kind="quiet" icon={Plus} aria-expanded={showsTools} onClick={() => setShowsTools(!showsTools)}>
          {t('Add a step', 'Ajouter une étape')}
        </Button>
      )}
      {isBody ? (
        showsTools && <StepTools script={script} onAdded={() => setShowsTools(false)} />
      ) : (
        <StepTools script={script} />
      )}
      {!isBody && (
        <p className="muted small">
          {t(
            'Enter starts the next line; Shift+Enter breaks this one.',
            'Entrée commence la réplique suivante ; Maj+Entrée va à la ligne.',
          )}
        </p>
      )}
    </div>
  );
}
