// Finds the declaration that a cloud function's handler names, in each runtime's spelling.
import { posix } from 'node:path';
import { folderOf } from '../../../src/common/paths.ts';
import { NONE, Space } from '../../facts/facts.ts';
import type { Flow } from '../../flow/flow.ts';
import { Invocation } from '../../flow/invocation.ts';
import { calleeName } from '../../flow/program.ts';
import { type Sym, symbolValue, type Unit } from '../../link/api.ts';
import { handlerOf } from '../reading/handlers.ts';
import type { CloudFunction } from './model.ts';

const SCRIPT = /\.([cm]?[jt]sx?|py)$/;
const BUILT = /^(\.?build|dist|out|lib)\//;

export class Handlers {
  /** `flowOf` gives an evaluator of a file's language. */
  constructor(
    private readonly units: readonly Unit[],
    private readonly flowOf: (unit: Unit) => Flow,
  ) {}

  of(fn: CloudFunction): Sym | undefined {
    const inside = this.units.filter(({ path }) => !fn.folder || path.startsWith(`${fn.folder}/`));
    return this.exported(fn, inside) ?? this.method(fn, inside) ?? this.started(fn, inside);
  }

  /** `src/orders.create`, and Python's `src.orders.create`. A built file stands for the only source that ends like it. */
  private exported({ folder, handler }: CloudFunction, inside: readonly Unit[]): Sym | undefined {
    const [, written = '', name = ''] = /^(?:\.\/)?(.+)\.(\w+)$/.exec(handler) ?? [];
    const scripts = inside.filter(({ path }) => SCRIPT.test(path) && !path.endsWith('.d.ts'));
    const stem = ({ path }: Unit): string => path.replace(SCRIPT, '');
    const paths = [written, written.replaceAll('.', '/')].map((each) => posix.join(folder, each));
    const alike = scripts.filter((unit) => `/${stem(unit)}`.endsWith(`/${written.replace(BUILT, '')}`));
    const unit = scripts.find((each) => paths.includes(stem(each))) ?? (alike.length === 1 ? alike[0] : undefined);
    if (!unit) return undefined;
    const flow = this.flowOf(unit);
    const found = flow.linker.members.find(symbolValue(flow.linker, unit.module), name, Space.value, unit);
    if (found?.kind === 'function') return found.options[0]?.symbol.whole;
    if (found?.kind !== 'variable') return undefined;
    // A wrapper such as `middy(create)` is looked through.
    const { symbol } = found;
    flow.begin(flow.world);
    const wrapped = handlerOf(flow, { unit: symbol.unit, id: symbol.decl.value ?? NONE, env: flow.world.root });
    return wrapped?.decl.kind === 'function' && wrapped.decl.label ? wrapped : symbol;
  }

  /** `com.shop.Orders::create`, `com.shop.Orders` and `Shop::Shop.Orders::Create`. */
  private method({ handler }: CloudFunction, inside: readonly Unit[]): Sym | undefined {
    const parts = handler.split('::');
    const [type = '', name = 'handleRequest'] = parts.length === 3 ? parts.slice(1) : parts;
    const classesIn = (units: readonly Unit[]): Sym[] =>
      units.flatMap((unit) =>
        unit.facts.decls.flatMap(({ label, name, extra }, id) => {
          const space = label === 'Class' && (extra?.namespace ?? unit.module.decl.extra?.package);
          return typeof space === 'string' && [space, name].filter(Boolean).join('.') === type ? unit.symbol(id) : [];
        }),
      );
    const near = classesIn(inside);
    const [found, other] = near.length ? near : classesIn(this.units);
    return other ? undefined : (found?.members.find(({ decl }) => decl.name === name) ?? found);
  }

  /** A Go program passes its handler to `lambda.Start`. It is the folder's only one, or is named like the binary. */
  private started({ name, handler }: CloudFunction, inside: readonly Unit[]): Sym | undefined {
    const starts = inside.flatMap((unit) =>
      unit.facts.sites.flatMap(([kind, id, , , , written]) =>
        kind === 'CALLS' && calleeName(unit, id) === 'Start' && written === 'lambda.Start' ? { unit, id } : [],
      ),
    );
    const names = [name, ...handler.split('/')];
    const named = starts.filter(
      ({ unit: { path } }) =>
        names.includes(posix.basename(folderOf(path))) ||
        names.includes(posix.basename(path, '.go').replace(/^main$/, '')),
    );
    const [start, other] = starts.length > 1 ? named : starts;
    if (!start || other) return undefined;
    const flow = this.flowOf(start.unit);
    flow.begin(flow.world);
    const call = new Invocation(flow, flow.world.root, start.unit, start.id);
    return (call.positional[0] && handlerOf(flow, call.positional[0])) ?? call.owner;
  }
}
