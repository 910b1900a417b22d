import { ArrowUpRight, Plus, Split, SquareFunction } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { asList, asObject, isList, type Json, type JsonObject } from '../../../src-shared/change/json';
import { getAt, type Path } from '../../../src-shared/change/path';
import { addressOf, ownedAddress, parseAddress } from '../../../src-shared/data/address';
import { sectionOf } from '../../../src-shared/data/collections';
import { type Field, memberField } from '../../../src-shared/data/fields';
import { readGame } from '../../../src-shared/data/game';
import { freeId } from '../../../src-shared/data/records';
import {
  addressesFor,
  blankExpression,
  choicesFor,
  isCounted,
  type RuleKind,
  usualRule,
} from '../../../src-shared/data/rule-choices';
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
import { setDraftValue, withList, withValue } from '../edit';
import { withNamedRecord } from '../record-actions';
import { focusPathSoon } from './Anchor';
import { ExpressionEditor } from './ExpressionEditor';
import { ItemList } from './ItemList';

interface AddressPickerProps {
  readonly kind: RuleKind;
  readonly address?: string;
  readonly trigger?: ReactElement;
  write(data: JsonObject, rule: JsonObject): JsonObject;
}

interface Creation {
  label(name: string): string;
  run(name: string): void;
}

export function AddressPicker({ kind, address, trigger, write }: AddressPickerProps): ReactNode {
  const t = useT();
  const game = useDraftGame();
  const choose = (data: JsonObject, picked: string): JsonObject => {
    const present = readGame(data);
    return isCounted(present, picked)
      ? write(data, usualRule(present, kind, picked))
      : write(data, { holds: { op: '==', args: [{ address: picked }, blankExpression(present, picked)] } });
  };
  const creation = (
    collection: string,
    addressFor: (id: string) => string,
    label: (name: string) => string,
  ): Creation => ({
    label,
    run: (name) =>
      draftDocument.edit((data) => {
        const id = freeId(data, collection, name);
        return choose(withNamedRecord(data, { collection, id }, name), addressFor(id));
      }),
  });
  const create = [
    creation(
      'facts',
      (id) => addressOf('fact.*', id),
      (name) => t(`Create the fact “${name}”`, `Créer le fait « ${name} »`),
    ),
    ...game.format.inventory.map((collection) =>
      creation(
        collection,
        (id) => ownedAddress(collection, id),
        (name) => t(`Create “${name}” in ${collection}`, `Créer « ${name} » dans ${collection}`),
      ),
    ),
    creation(
      'key_items',
      (id) => addressOf('key_items.*.owned', id),
      (name) => t(`Create the key item “${name}”`, `Créer l’objet de quête « ${name} »`),
    ),
  ];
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
export function RuleSentence({
  path,
  rule,
  kind,
  children,
}: {
  path: Path;
  rule: JsonObject;
  kind: RuleKind;
  children?: ReactNode;
}): ReactNode {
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
        write={(data, fresh) => withValue(data, path, 'holds' in fresh ? fresh : { ...rule, ...fresh })}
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
      {children}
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

/** An OR: lists of conditions, of which one must hold. Left with one list, it gives way to that list's conditions. */
function Alternatives({ path, field, lists }: { path: Path; field: Field; lists: readonly Json[] }): ReactNode {
  const t = useT();
  const setLists = (next: readonly Json[]): unknown =>
    draftDocument.edit((data) => {
      if (next.length > 1) return withValue(data, [...path, 'any'], next);
      const owner = path.slice(0, -1);
      return withList(data, owner, asList(getAt(data, owner)).toSpliced(Number(path.at(-1)), 1, ...asList(next[0])));
    });
  return (
    <fieldset className="alternatives" aria-label={t('One of', 'L’un de')}>
      {[...lists.entries()].map(([rank, list]) => (
        <div key={rank}>
          <span className="muted small">{rank === 0 ? t('Either', 'Soit') : t('or', 'soit')}</span>
          <RuleEditor
            path={[...path, 'any', rank]}
            field={field}
            value={list}
            label={t(`Alternative ${rank + 1}`, `Alternative ${rank + 1}`)}
            onRearrange={(next) => setLists(next.length > 0 ? lists.with(rank, next) : lists.toSpliced(rank, 1))}
          />
        </div>
      ))}
      <AddressPicker
        kind="conditions"
        write={(data, rule) => withValue(data, [...path, 'any'], [...lists, [rule]])}
        trigger={
          <Button kind="quiet" icon={Split}>
            {t('Add an alternative', 'Ajouter une alternative')}
          </Button>
        }
      />
    </fieldset>
  );
}

export function RuleEditor({
  path,
  field,
  value,
  label,
  onRearrange,
}: EditorProps & { onRearrange?: (rules: readonly Json[]) => void }): ReactNode {
  const t = useT();
  const kind = field.role === 'effects' ? 'effects' : 'conditions';
  const rules: readonly Json[] = asList(value);
  const holds = memberField(memberField(field, value, 0), undefined, 'holds');
  const addExpression = (): void => {
    setDraftValue(path, [...rules, { holds: true }]);
    focusPathSoon([...path, rules.length]);
  };
  const hasOr = memberField(memberField(field, value, 0), undefined, 'any') !== undefined;
  return (
    <div>
      <ItemList
        path={path}
        items={rules}
        label={label}
        sortable={kind === 'effects' && rules.length > 1}
        deep={(rule) => !hasOr || !isList(asObject(rule).any)}
        onRearrange={onRearrange}
      >
        {(item, index) => {
          const [rule, at] = [asObject(item), [...path, index]];
          if (hasOr && isList(rule.any)) return <Alternatives path={at} field={field} lists={rule.any} />;
          if (holds && rule.holds !== undefined)
            return (
              <ExpressionEditor
                path={[...at, 'holds']}
                field={holds}
                value={rule.holds}
                label={t('Expression', 'Expression')}
              />
            );
          return (
            <RuleSentence path={at} rule={rule} kind={kind}>
              {hasOr && (
                <AddressPicker
                  kind="conditions"
                  write={(data, other) => withValue(data, at, { any: [[rule], [other]] })}
                  trigger={
                    <Button kind="quiet" className="on-hover">
                      {t('or…', 'ou…')}
                    </Button>
                  }
                />
              )}
            </RuleSentence>
          );
        }}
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
      {holds && (
        <IconButton
          icon={SquareFunction}
          label={t('Add a condition written as an expression', 'Ajouter une condition écrite en expression')}
          onClick={addExpression}
        />
      )}
    </div>
  );
}
