// Classes that a framework binds to a section of the configuration, so that `props.getOrders().getUrl()` is a key.
import { remembered } from '../../../../src/common/collections.ts';
import type { TermId } from '../../../facts/facts.ts';
import type { Flow } from '../../../flow/flow.ts';
import { methodCallAt } from '../../../flow/program.ts';
import type { Val } from '../../../flow/values.ts';
import { optionsOf, type Sym, type Unit, type Value } from '../../../link/api.ts';
import { initialOf, type SettingSource } from './source.ts';

interface Section {
  key: string;
  type: Sym;
}

const MAX_DEPTH = 6;

const ownType = (value: Value | undefined): Sym | undefined =>
  value &&
  optionsOf(value).flatMap((each) => (each.kind === 'instance' && !each.symbol.unit.library ? each.symbol : []))[0];

const typeOfField = ({ linker }: Flow, { unit, decl }: Sym): Sym | undefined =>
  decl.type === undefined ? undefined : ownType(linker.evaluate(unit, decl.type));

export const joinKeys = (...keys: string[]): string => keys.filter(Boolean).join('.');

/** `prefixOf` gives the key that a class is bound to, and `read` a key's value, with a field's initial one as its default. */
export function boundSections(
  prefixOf: (type: Sym, flow: Flow) => string | undefined,
  read: (unit: Unit, key: string, initial: () => Val) => Val,
): Required<Pick<SettingSource, 'configured' | 'lookUp'>> {
  const prefixes = new Map<Sym, { key: string | undefined }>();
  const rootOf = (type: Sym | undefined, flow: Flow): Section | undefined => {
    const key = type && remembered(prefixes, type, () => ({ key: prefixOf(type, flow) })).key;
    return type && key !== undefined ? { key, type } : undefined;
  };

  function sectionAt(flow: Flow, unit: Unit, id: TermId, depth: number): Section | undefined {
    const term = unit.facts.terms[id];
    const outer = depth < MAX_DEPTH ? fieldAt(flow, unit, id, depth + 1) : undefined;
    const inner = outer && typeOfField(flow, outer.field);
    if (outer && inner) return { key: outer.key, type: inner };
    // .NET hands a bound class over as `IOptions<T>.Value`.
    const wrapper =
      term?.[0] === 'member' && /^(Current)?Value$/.test(term[2]) ? flow.linker.evaluate(unit, term[1]) : undefined;
    const wrapped =
      wrapper?.kind === 'external' || wrapper?.kind === 'instance' ? ownType(wrapper.args?.[0]) : undefined;
    return rootOf(wrapped ?? ownType(flow.linker.evaluate(unit, id)), flow);
  }

  /** The field that a term reads, by its name or through a getter. */
  function fieldAt(flow: Flow, unit: Unit, id: TermId, depth = 0): { key: string; field: Sym } | undefined {
    const [term, call] = [unit.facts.terms[id], methodCallAt(unit, id)];
    const read =
      term?.[0] === 'member' ? { receiver: term[1], name: term[2] } : call?.args.length === 0 ? call : undefined;
    const section = read && sectionAt(flow, unit, read.receiver, depth);
    if (!read || !section) return undefined;
    const name = call ? read.name.replace(/^get([A-Z])/, (_, first) => first.toLowerCase()) : read.name;
    const field = section.type.members.find(
      ({ decl }) => decl.kind === 'variable' && !decl.static && decl.name === name,
    );
    return field && { key: joinKeys(section.key, name), field };
  }

  return {
    configured(field, flow) {
      const { decl, parent, unit } = field;
      const isField = decl.kind === 'variable' && !decl.static && parent?.decl.kind === 'type';
      const section = isField ? rootOf(parent, flow) : undefined;
      return section && !typeOfField(flow, field)
        ? read(unit, joinKeys(section.key, decl.name), () => initialOf(flow, field))
        : undefined;
    },
    lookUp({ unit, id }, flow) {
      const { key, field } = fieldAt(flow, unit, id) ?? {};
      return key && field && !typeOfField(flow, field) ? read(unit, key, () => initialOf(flow, field)) : undefined;
    },
  };
}
