// Finds Angular's components, directives and pipes, and which of them each component's template can use.
import { remembered } from '../../../src/common/collections.ts';
import type { Linker, Sym } from '../../link/api.ts';
import {
  argumentOf,
  decoratorsOf,
  type Expr,
  entriesOf,
  itemsOf,
  outsideKeyOf,
  stringsOf,
  symbolsOf,
  termOf,
  type Written,
  writtenAt,
} from './written.ts';

/** A class with one of Angular's decorators, and the entries of that decorator. */
export interface Declarable {
  symbol: Sym;
  kind: string;
  options: Map<string, Expr>;
}

/** The members that a template may bind, by the name that it writes. */
export interface Bindable {
  inputs: Map<string, Sym>;
  outputs: Map<string, Sym>;
}

const DECORATOR = /^@angular\/core\W(Component|Directive|Pipe|NgModule)$/;
const BINDABLE = /^@angular\/core\b.*?\b(input|model|output)(?:Function|FromObservable)?(?:\.required)?$/i;

export class Declarables {
  readonly all = new Map<Sym, Declarable>();
  private readonly modules = new Map<Declarable, Declarable>();
  private readonly bindables = new Map<Sym, Bindable>();

  constructor(private readonly linker: Linker) {
    for (const symbol of linker.units.filter(({ library }) => !library).flatMap(symbolsOf)) {
      for (const { callee, call } of symbol.decl.kind === 'type' ? decoratorsOf(symbol) : []) {
        const kind = DECORATOR.exec(outsideKeyOf(linker, callee))?.[1];
        if (kind && call)
          this.all.set(symbol, { symbol, kind, options: new Map(entriesOf(linker, argumentOf(call, 0))) });
      }
    }
    for (const module of this.all.values())
      for (const declared of this.listed(module, 'declarations')) this.modules.set(declared, module);
  }

  text({ options }: Declarable, key: string): string | undefined {
    return stringsOf(this.linker, options.get(key))[0];
  }

  /** What a component imports or, if a module declares it, what that module declares and imports. */
  visibleTo(component: Declarable): Set<Declarable> {
    const holder = this.modules.get(component) ?? component;
    const visible = new Set([component, ...this.listed(holder, 'declarations'), ...this.listed(holder, 'imports')]);
    for (const each of visible) for (const exported of this.listed(each, 'exports')) visible.add(exported);
    return visible;
  }

  bindable(type: Sym): Bindable {
    return remembered(this.bindables, type, () => {
      const found: Bindable = { inputs: new Map(), outputs: new Map() };
      for (const base of this.linker.types.ancestry(type).toReversed())
        for (const member of base.kind === 'instance' ? base.symbol.members : []) this.addMember(found, member);
      return found;
    });
  }

  private addMember({ inputs, outputs }: Bindable, member: Sym): void {
    const { unit, decl } = member;
    const made = decl.kind === 'variable' ? writtenAt({ unit, id: decl.value ?? -1 }) : undefined;
    for (const written of [...decoratorsOf(member), ...(made?.call ? [made] : [])]) {
      const kind = this.bindingKind(written);
      if (!kind) continue;
      const args = written.call?.args.map(({ term }) => ({ unit, id: term })) ?? [];
      // The first argument of `input()` and `model()` is the initial value, and never their options.
      const options = written !== made || kind === 'output' || written.name === 'required' ? args : args.slice(1);
      const alias = new Map(options.flatMap((arg) => entriesOf(this.linker, arg))).get('alias');
      const name = stringsOf(this.linker, alias ?? (written === made ? undefined : args[0]))[0] ?? decl.name;
      (kind === 'output' ? outputs : inputs).set(name, member);
      if (kind === 'model') outputs.set(`${name}Change`, member);
    }
  }

  private bindingKind({ name, callee }: Written): string | undefined {
    const term = termOf(callee);
    const named = name === 'required' && term?.[0] === 'member' ? { ...callee, id: term[1] } : callee;
    return BINDABLE.exec(outsideKeyOf(this.linker, named))?.[1]?.toLowerCase();
  }

  private listed({ options }: Declarable, key: string): Declarable[] {
    return itemsOf(this.linker, options.get(key)).flatMap((item) => {
      // `Module.forRoot()` stands for its module, and `forwardRef(() => A)` for `A`.
      const { call, callee, name } = writtenAt(item);
      const term = call && termOf(callee);
      const lazy = call && name === 'forwardRef' ? argumentOf(call, 0) : undefined;
      const named = this.linker.evaluate(item.unit, lazy?.id ?? (term?.[0] === 'member' ? term[1] : item.id));
      const [given] = named.kind === 'function' && lazy ? named.options : [];
      const value = given ? this.linker.calls.returnOf(given) : named;
      return (value.kind === 'type' && this.all.get(value.symbol)) || [];
    });
  }
}
