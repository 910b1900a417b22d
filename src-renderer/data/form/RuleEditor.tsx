import { ArrowUpRight, Plus } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { asList, asObject, type Json, type JsonObject } from '../../../src-shared/change/json';
import type { Path } from '../../../src-shared/change/path';
import { addressOf, parseAddress } from '../../../src-shared/data/address';
import { sectionOf } from '../../../src-shared/data/collections';
import { readGame } from '../../../src-shared/data/game';
import { freeId } from '../../../src-shared/data/records';
import { addressesFor, choicesFor, type RuleKind, usualRule } from '../../../src-shared/data/rule-choices';
import { COMPARISONS } from '../../../src-shared/data/schema/rules';
import { addressName, comparisonName, valueName } from '../../../src-shared/data/sentences';
import { draftDocument } from '../../project/documents';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { openRecord } from '../../project/route';
import { useDraftGame } from '../../project/session';
import { Button, IconButton } from '../../ui/Button';
import { NumberInput, Select } from '../../ui/inputs';
import { Picker } from '../../ui/Picker';
import { setDraftValue, withValue } from '../edit';
import { withNamedRecord } from '../record-actions';
import { ItemList } from './ItemList';

interface AddressPickerProps {
  readonly kind: RuleKind;
  readonly address?: string;
  readonly trigger?: ReactElement;
  write(data: JsonObject, rule: JsonObject): JsonObject;
}

export function AddressPicker({ kind, address, trigger, write }: AddressPickerProps): ReactNode {
  const t = useT();
  const game = useDraftGame();
  const choose = (data: JsonObject, picked: string): JsonObject => write(data, usualRule(readGame(data), kind, picked));
  const create = (['fact.*', 'key_items.*.owned'] as const).map((form) => ({
    label: (name: string) =>
      form === 'fact.*'
        ? t(`Create the fact “${name}”`, `Créer le fait « ${name} »`)
        : t(`Create the key item “${name}”`, `Créer l’objet de quête « ${name} »`),
    run: (name: string) =>
      draftDocument.edit((data) => {
        const collection = form === 'fact.*' ? 'facts' : 'key_items';
        const id = freeId(data, collection, name);
        return choose(withNamedRecord(data, { collection, id }, name), addressOf(form, id));
      }),
  }));
  const hintOf = (value: string): string | undefined => {
    const collection = parseAddress(value)?.collection;
    const one = collection && sectionOf(collection)?.one;
    return one ? t(one) : collection;
  };
  return (
    <Picker
      label={kind === 'conditions' ? t('What is tested', 'Ce qui est testé') : t('What changes', 'Ce qui change')}
      value={address}
      shown={address && addressName(game, address, t)}
      trigger={trigger}
      options={() =>
        addressesFor(game, kind).map((value) => ({ value, label: addressName(game, value, t), hint: hintOf(value) }))
      }
      onPick={(picked) => picked !== address && draftDocument.edit((data) => choose(data, picked))}
      create={create}
    />
  );
}

/** One condition or effect, as a sentence of three parts that offer only what fits. */
export function RuleSentence({ path, rule, kind }: { path: Path; rule: JsonObject; kind: RuleKind }): ReactNode {
  const t = useT();
  const game = useDraftGame();
  const [address, op] = [String(rule.address ?? ''), String(rule.op ?? '')];
  const { operators, values } = choicesFor(game, kind, address, op);
  const { collection, id } = parseAddress(address) ?? {};
  const present = typeof rule.value === 'number' || typeof rule.value === 'boolean' ? Number(rule.value) : undefined;
  const operatorName = (name: string): string => {
    const comparison = COMPARISONS.find((candidate) => candidate === name);
    return comparison
      ? comparisonName(comparison, t)
      : name === 'add'
        ? t('changes by', 'varie de')
        : name === 'set'
          ? t('becomes', 'devient')
          : name;
  };
  const offered = [...new Set<string>([...operators, op])];
  return (
    <div className="sentence" title={address}>
      <AddressPicker
        kind={kind}
        address={address}
        write={(data, fresh) => withValue(data, path, { ...rule, ...fresh })}
      />
      {offered.length === 1 ? (
        <span className="muted">{operatorName(op)}</span>
      ) : (
        <Select
          label={t('Operator', 'Opérateur')}
          value={op}
          options={offered.map((value) => ({ value, label: operatorName(value) }))}
          onChange={(value) => setDraftValue([...path, 'op'], value)}
        />
      )}
      {values ? (
        <Select
          label={t('Value', 'Valeur')}
          value={String(present ?? '')}
          options={values.map((value) => ({ value: String(Number(value)), label: valueName(game, address, value, t) }))}
          onChange={(picked) =>
            setDraftValue(
              [...path, 'value'],
              values.find((value) => Number(value) === Number(picked)),
            )
          }
        />
      ) : (
        <NumberInput
          label={t('Value', 'Valeur')}
          value={present}
          onChange={(value) => setDraftValue([...path, 'value'], value ?? 0, { typing: true })}
        />
      )}
      {collection && (
        <IconButton
          className="on-hover"
          icon={ArrowUpRight}
          label={t('Open its record', 'Ouvrir sa fiche')}
          onClick={() => openRecord(collection, id)}
        />
      )}
    </div>
  );
}

export function RuleEditor({ path, field, value, label }: EditorProps): ReactNode {
  const t = useT();
  const kind = field.role === 'effects' ? 'effects' : 'conditions';
  const rules: readonly Json[] = asList(value);
  return (
    <div>
      <ItemList path={path} items={rules} label={label} sortable={kind === 'effects' && rules.length > 1} deep>
        {(rule, index) => <RuleSentence path={[...path, index]} rule={asObject(rule)} kind={kind} />}
      </ItemList>
      <AddressPicker
        kind={kind}
        write={(data, rule) => withValue(data, path, [...rules, rule])}
        trigger={
          <Button kind="quiet" icon={Plus}>
            {kind === 'effects'
              ? t('Add an effect', 'Ajouter un effet')
              : t('Add a condition', 'Ajouter une condition')}
          </Button>
        }
      />
    </div>
  );
}
