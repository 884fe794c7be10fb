// Carries a model's class through Active Record's queries:
//
//     Story.where(open: true).recent.first.title      a relation of Story, a scope of Story on it, and then a Story
import { remembered } from '../../../src/common/collections.ts';
import { type Operation, Space } from '../../facts/facts.ts';
import { BLOCK } from '../../languages/ruby/front/vocabulary.ts';
import { arrayOf } from '../../languages/ruby/rules/calls.ts';
import {
  classIn,
  classNamed,
  inheritsFrom,
  lineageOf,
  openingsIn,
  ownMethod,
} from '../../languages/ruby/rules/classes.ts';
import { type Call, instanceOf, type Linker, type Sym, UNTYPED, type Unit, type Value } from '../../link/api.ts';
import { words } from '../../syntax/words.ts';

const RELATION = 'ActiveRecord::Relation';
const QUERIES =
  words(`all where not or and rewhere invert_where order reorder reverse_order in_order_of limit offset group
  regroup having joins left_joins left_outer_joins includes preload eager_load references distinct select reselect from lock
  readonly none unscoped unscope only except merge extending excluding without strict_loading annotate create_with with
  missing associated load load_async reload reset page per paginate in_batches`);
const FINDERS =
  words(`find find_by find_by! find_sole_by sole find_or_create_by find_or_create_by! find_or_initialize_by
  create_or_find_by create_or_find_by! first_or_create first_or_create! first_or_initialize find_signed find_signed!
  create create! build new`);
const ENDS = words('first first! last last! take take! second third');
/** A relation has these itself, so a class method of the same name is not reached through it. */
const OF_RELATION = words(`count sum average minimum maximum pluck pick ids exists? any? many? none? empty? size length
  update update_all delete delete_all destroy destroy_all each find_each to_a name model`);

export class Records {
  private readonly known = new Map<Sym, boolean>();
  /** The names of the methods that each model's subclasses have. */
  private below: Map<Sym, Set<string>> | undefined;

  constructor(private readonly linker: Linker) {}

  /** The records that a relation or a model's class holds, as an instance of the model. */
  itemOf(value: Value): Value | undefined {
    const held = isRelation(value) ? (value.args?.[0] ?? UNTYPED) : value.kind === 'type' ? value : undefined;
    if (held?.kind === 'unknown') return held;
    const isTyped = held?.kind === 'type' || held?.kind === 'instance';
    return isTyped && this.isModel(held.symbol) ? { ...held, kind: 'instance', super: false } : undefined;
  }

  /** A relation hands what it lacks to its model's class, which is how scopes are chained. */
  member(of: Value, name: string, from: Unit): Value | undefined {
    const item = isRelation(of) ? this.itemOf(of) : undefined;
    if (!item || [QUERIES, FINDERS, ENDS, OF_RELATION].some((names) => names.has(name))) return undefined;
    // Of a model that is not known, it may be any scope.
    if (item.kind !== 'instance') return UNTYPED;
    const found = this.linker.members.find({ ...item, kind: 'type' }, name, Space.method, from);
    return ownMethod(found) && found;
  }

  /** A record may be of a subclass of its model, so a method that only a subclass has is not taken for a column. */
  isOfSubclass(of: Value, name: string): boolean {
    const model = of.kind === 'instance' && !of.self ? classIn(of) : undefined;
    if (!model || !this.isModel(model)) return false;
    if (!this.below) {
      this.below = new Map();
      for (const opening of openingsIn(this.linker.units).filter((each) => this.isModel(each))) {
        const [, ...above] = lineageOf(this.linker, opening);
        const mixed = above.filter(({ decl }) => decl.extra?.isModule);
        const names = [opening, ...mixed].flatMap(({ members }) => members.map(({ decl }) => decl.name));
        for (const base of above) for (const each of names) remembered(this.below, base, () => new Set()).add(each);
      }
    }
    return !!this.below.get(model.whole)?.has(name);
  }

  /** What a method of Active Record's own gives. */
  result(of: Value, name: string, { unit, args }: Call): Value | undefined {
    if (of.kind === 'instance') return /^(?:reload|lock!)$/.test(name) && this.isModel(classIn(of)) ? of : undefined;
    const item = this.itemOf(of);
    if (!item) return undefined;
    const given = args.filter((arg) => arg.name !== BLOCK);
    // With a block, `unscoped` gives the block's value, and `select` an array.
    if (QUERIES.has(name)) return given.length === args.length ? relationOf(item) : undefined;
    if (ENDS.has(name)) return given.length ? arrayOf(item) : item;
    if (!FINDERS.has(name) && !/^find_by_(?!sql)/.test(name)) return name === 'find_by_sql' ? arrayOf(item) : undefined;
    const [first, second] = given.filter((arg) => arg.name === undefined);
    const isList = first && unit.facts.terms[first.term]?.[0] === 'list';
    return isList || (name === 'find' && second) ? arrayOf(item) : item;
  }

  operate(name: Operation, operand: Value, text: string, from: Unit): Value | undefined {
    const { linker } = this;
    switch (name) {
      case 'element':
        return this.itemOf(operand);
      case 'rails:records':
        return relationOf(operand);
      case 'rails:associated':
        return this.associated(classIn(operand), text, from);
      case 'rails:source': {
        const between = isRelation(operand) ? this.itemOf(operand) : operand;
        const [source] = text.split(' ').flatMap((each) => {
          const found = between && linker.members.find(between, each, Space.method, from);
          return found?.kind === 'function' ? found.options : [];
        });
        const far = source ? linker.calls.returnOf(source) : UNTYPED;
        return (isRelation(far) ? this.itemOf(far) : far) ?? UNTYPED;
      }
      default:
        return undefined;
    }
  }

  /** Rails looks for `User` from `Shop::Order` as `Shop::Order::User`, `Shop::User` and `User`, however it is nested. */
  private associated(owner: Sym | undefined, name: string, from: Unit): Value {
    const segments = owner && !name.startsWith('::') ? this.linker.keys.base(owner.whole).split('::') : [];
    for (let length = segments.length; length >= 0; length--) {
      const type = classNamed(this.linker, [...segments.slice(0, length), name].join('::'), from);
      if (type && this.isModel(type)) return instanceOf(type);
    }
    return UNTYPED;
  }

  private isModel(type: Sym | undefined): boolean {
    const base = /^(?:ActiveRecord::Base|Mongoid::Document)$/;
    return !!type && this.linker.remembered(this.known, type, () => inheritsFrom(this.linker, type, base));
  }
}

const relationOf = (item: Value): Value => ({ kind: 'external', key: RELATION, instance: true, args: [item] });

const isRelation = (value: Value): value is Value & { kind: 'external' } =>
  value.kind === 'external' && value.key === RELATION && !!value.instance;
