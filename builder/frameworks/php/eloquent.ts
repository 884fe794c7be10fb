// Eloquent. A query, a relation and a factory are outside values that carry their model as a type argument, so that
// `Plot::where(…)->vacant()->first()->tenant` finds the scope `scopeVacant`, a `Plot`, and the model of its relation.
import { capitalized } from '../../common/capitalized.ts';
import { NONE } from '../../facts/facts.ts';
import { Sought } from '../../languages/php/front/vocabulary.ts';
import { classNamed, classOf, memberOf, methodOf, outsideBase } from '../../languages/php/rules/classes.ts';
import {
  type Call,
  EXTERNAL_RESULT,
  instanceOf,
  type Linker,
  NO_BINDINGS,
  type Sym,
  substitute,
  UNTYPED,
  type Value,
} from '../../link/api.ts';
import { argumentOf, decoratorsOf, receiverOf, writtenAt } from '../templates/written.ts';

const ORM = 'Illuminate.Database.Eloquent';
const MODEL = /^Illuminate\.(?:Database\.Eloquent\.(?:Model|Relations\.(?:Morph)?Pivot)|Foundation\.Auth\.User)$/;
const QUERY = /^Illuminate\.(?:Contracts\.)?Database\.Eloquent\.(?:Builder|Relations\.(?!\w*Pivot)\w+)$/;
const RELATION = /^Illuminate\.Database\.Eloquent\.Relations\.(?!\w*Pivot)\w+$/;
const FACTORY = /^Illuminate\.Database\.Eloquent\.Factories\.Factory$/;
const RELATES = /^(?:has(?:One|Many)(?:Through)?|belongsTo(?:Many)?|morph(?:One|Many|ToMany|edByMany))$/;
const NARROWS =
  /^(?:(?:or)?(?:where|has|doesntHave|having)\w*|(?:order|group)By\w*|with\w*|(?:add)?select\w*|\w*join(?:Sub)?|latest|oldest|(?:latest|oldest)?OfMany|limit|take|skip|offset|distinct|when|unless|tap|scopes|onlyTrashed|inRandomOrder|reorder|lockForUpdate|forPage|from|using|as|clone)$/i;
const GIVES_ONE =
  /^(?:find(?:Or(?:Fail|New))?|first(?:Or(?:Fail|New|Create)|Where)?|sole|(?:force)?[cC]reate(?:Quietly|OrFirst)?|updateOrCreate|make|getModel)$/;
const GIVES_MANY = /^(?:get|all|findMany|cursor|lazy(?:ById)?|createMany|hydrate)$/;
const GIVES_SELF =
  /^(?:fresh|refresh|replicate|(?:force)?[fF]ill|load\w*|set(?:Relation|Attribute)|make(?:Hidden|Visible)|append|newInstance)$/;

const outside = (key: string, ...args: Value[]): Value => ({ kind: 'external', key, instance: true, args });
const studly = (name: string): string => name.split('_').map(capitalized).join('');
const isScope = (method: Sym): boolean =>
  /^scope[A-Z]/.test(method.decl.name) || decoratorsOf(method).some(({ name }) => name === 'Scope');

export class Eloquent {
  private scopeNames: Set<string> | undefined;

  constructor(private readonly linker: Linker) {}

  /** A scope, a method of the model's own builder, or a relation or an accessor that is read as a property. */
  member(of: Value, name: string, space: number): Value | undefined {
    const { linker } = this;
    const own = this.modelIs(of);
    const query = own ? undefined : outsideBase(linker, of, QUERY);
    const model = own ?? classOf(query?.args?.[0]);
    if (space & Sought.property && own) {
      const named = methodOf(linker, own, name);
      const cast = methodOf(
        linker,
        own,
        name.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()),
      );
      const symbol =
        methodOf(linker, own, `get${studly(name)}Attribute`) ??
        (/:\s*\S*Attribute$/.test(cast?.decl.signature ?? '') ? cast : undefined) ??
        (named && outsideBase(linker, this.returned(named), RELATION) ? named : undefined);
      return symbol && { kind: 'variable', symbol, bindings: NO_BINDINGS };
    }
    if (!(space & Sought.function) || (!model && !query)) return undefined;
    if (!model) return this.isScopeName(name) ? UNTYPED : undefined;
    const marked = methodOf(linker, model, name);
    const symbol =
      methodOf(linker, model, `scope${capitalized(name)}`) ??
      (marked && isScope(marked) ? marked : methodOf(linker, classOf(this.builderOf(model)), name));
    return symbol && { kind: 'function', options: [{ symbol, bindings: NO_BINDINGS }] };
  }

  /** What a relation or an accessor gives as a property, and the query that a scope is handed. */
  holds(symbol: Sym): Value | undefined {
    const { decl, parent } = symbol;
    if (decl.kind === 'parameter') {
      const model =
        parent?.params[0] === symbol && isScope(parent) && parent.parent && this.modelIs(instanceOf(parent.parent));
      return model ? this.builderOf(model) : undefined;
    }
    if (decl.kind !== 'function') return undefined;
    const value = this.returned(symbol);
    if (value.kind !== 'external' || !value.key.startsWith(ORM) || value.key.endsWith('Builder')) return value;
    const [model] = RELATION.test(value.key) ? (value.args ?? []) : [];
    if (!model || !this.modelIs(model)) return EXTERNAL_RESULT;
    return /Many/.test(value.key) ? this.collectionOf(model) : model;
  }

  /** What a call of the tree's own function gives, where its declared type leaves out the model. */
  ownResult(call: Call, symbol: Sym): Value | undefined {
    const written = writtenAt(call);
    const on = receiverOf(written);
    if (on && isScope(symbol) && !written.name.startsWith('scope')) {
      const receiver = this.linker.evaluate(on.unit, on.id);
      const model = this.modelIs(receiver);
      return model ? this.builderOf(model) : receiver;
    }
    const [bound] = this.linker.calls.callee(call).options;
    const refined = this.refined(symbol);
    return refined && bound && substitute(refined, bound.bindings);
  }

  /** What a call of one of Eloquent's methods gives. */
  result(call: Call): Value | undefined {
    const { linker } = this;
    const written = writtenAt(call);
    const [on, { name }] = [receiverOf(written), written];
    if (!on) return undefined;
    const receiver = linker.evaluate(on.unit, on.id);
    const first = (): Value => linker.evaluate(call.unit, argumentOf(call, 0)?.id ?? NONE);
    if (RELATES.test(name) && receiver.kind === 'instance' && receiver.self) {
      const kind = name === 'morphedByMany' ? 'MorphToMany' : capitalized(name);
      return outside(`${ORM}.Relations.${kind}`, first().kind === 'type' ? linker.instantiate(first()) : UNTYPED);
    }
    if (outsideBase(linker, receiver, FACTORY)) return this.fromFactory(call, receiver, name);
    const own = this.modelIs(receiver);
    const query = own ? undefined : outsideBase(linker, receiver, QUERY);
    const model = own ?? classOf(query?.args?.[0]);
    if (query && NARROWS.test(name)) return receiver;
    if (!model) return undefined;
    const one = instanceOf(model);
    if (own && name === 'factory') return this.factoryOf(own);
    if (own && GIVES_SELF.test(name)) return one;
    if (own && (NARROWS.test(name) || /^(?:query|on|new(?:Model)?Query)$/.test(name)))
      return /^(?:has|without(?:Events|Timestamps|Touching))/.test(name) && name !== 'has'
        ? undefined
        : this.builderOf(own);
    if (GIVES_MANY.test(name) || (name.startsWith('find') && first().kind === 'tuple')) return this.collectionOf(one);
    if (/^(?:simple|cursor)?paginate$/i.test(name))
      return outside(
        `Illuminate.Pagination.${name === 'paginate' ? 'LengthAware' : name.startsWith('c') ? 'Cursor' : ''}Paginator`,
        one,
      );
    return GIVES_ONE.test(name) ? one : undefined;
  }

  private modelIs(value: Value): Sym | undefined {
    return outsideBase(this.linker, value, MODEL) && classOf(value);
  }

  private collectionOf(item: Value): Value {
    const type = this.linker.library(`${ORM}.Collection`);
    return type ? instanceOf(type, [UNTYPED, item]) : EXTERNAL_RESULT;
  }

  private returned(symbol: Sym): Value {
    return this.refined(symbol) ?? this.linker.calls.returnOf({ symbol, bindings: NO_BINDINGS });
  }

  /** A function that only says `: HasMany`, `: Builder` or `: Collection` gives what its body does. */
  private refined({ unit, decl }: Sym): Value | undefined {
    if (decl.type === undefined || decl.value === undefined) return undefined;
    const { linker } = this;
    const isOurs = (type: Value): boolean =>
      !!outsideBase(linker, type, QUERY) ||
      (type.kind === 'instance' && type.symbol.unit.library && type.symbol.decl.name === 'Collection');
    const stated = linker.evaluate(unit, decl.type);
    if (classOf(stated) || !isOurs(stated) || ('args' in stated && stated.args?.some(classOf))) return undefined;
    const value = linker.evaluate(unit, decl.value);
    return isOurs(value) ? value : undefined;
  }

  private builderOf(model: Sym): Value {
    const { linker } = this;
    const maker = methodOf(linker, model, 'newEloquentBuilder');
    const marked = decoratorsOf(model).find(({ name }) => name === 'UseEloquentBuilder')?.call?.args[0]?.term;
    const own = classOf(
      maker
        ? linker.calls.returnOf({ symbol: maker, bindings: NO_BINDINGS })
        : linker.evaluate(model.unit, marked ?? NONE),
    );
    return own ? instanceOf(own) : outside(`${ORM}.Builder`, instanceOf(model));
  }

  private isScopeName(name: string): boolean {
    this.scopeNames ??= new Set(
      this.linker.units.flatMap(({ facts }) =>
        facts.decls.flatMap((decl) => (decl.name.startsWith('scope') ? decl.name : [])),
      ),
    );
    return this.scopeNames.has(`scope${capitalized(name)}`);
  }

  private factoryOf(model: Sym): Value {
    const { linker } = this;
    const maker = methodOf(linker, model, 'newFactory');
    const key = linker.keys.base(model);
    const name = `Database.Factories.${key.replace(/^\w+\.(?:Models\.)?/, '')}Factory`;
    const type = classOf(maker && this.returned(maker)) ?? classNamed(linker, name, model.unit);
    return type ? instanceOf(type, [instanceOf(model)]) : outside(`${ORM}.Factories.Factory`, instanceOf(model));
  }

  private fromFactory(call: Call, factory: Value, name: string): Value | undefined {
    const { linker } = this;
    if (!/^(?:create|make)/.test(name))
      return /^(?:new|times|count|state|sequence|recycle|(?:for|has|after)\w*)$/.test(name)
        ? linker.instantiate(factory)
        : undefined;
    let [model, isMany]: [Sym | undefined, boolean] = [undefined, name.includes('Many')];
    for (let on = receiverOf(writtenAt(call)); on; on = receiverOf(writtenAt(on))) {
      const step = writtenAt(on);
      const first = step.name === 'factory' ? on.unit.facts.terms[step.call?.args[0]?.term ?? NONE] : undefined;
      isMany ||= step.name === 'count' || step.name === 'times' || (!!first && first[0] !== 'object');
      if (!step.call) model = this.modelIs(linker.evaluate(on.unit, on.id));
      if (!step.call) break;
    }
    const field = memberOf(linker, classOf(factory), 'model', Sought.property);
    model ??= field && classOf(linker.evaluate(field.unit, field.decl.value ?? NONE));
    return model && (isMany ? this.collectionOf(instanceOf(model)) : instanceOf(model));
  }
}
