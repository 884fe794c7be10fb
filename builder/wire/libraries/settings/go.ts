// Go's settings: the tags of envconfig and its kin, viper, flags, and helpers that fill a variable through a pointer.
import { append, remembered } from '../../../../src/common/collections.ts';
import { NONE } from '../../../facts/facts.ts';
import { variableNamed, withDefault } from '../../../flow/defaults.ts';
import { Env, functionAround } from '../../../flow/env.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../../flow/program.ts';
import { ABSENT, either, literals, text, type Val } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { deployedOf, type Keys, relaxed, settingOf, yamlKeys } from './files.ts';
import { byField, forKeys, nearest, outsideTypeOf, type SettingSource } from './source.ts';

const FILE = /(^|\/)(config|configs?\/[\w.-]+)\.ya?ml$/;

const callOf = (flow: Flow, { unit, id }: Pick<CallSite, 'unit' | 'id'>): Invocation =>
  new Invocation(flow, flow.world.root, unit, id);

const isOn = (flow: Flow, unit: Unit, id: number, library: RegExp): boolean => {
  const receiver = methodCallAt(unit, id)?.receiver ?? NONE;
  const denoted = flow.linker.denote(unit, receiver);
  return library.test(denoted.kind === 'module' ? denoted.key : outsideTypeOf(flow, unit, receiver));
};

/** What the calls that take a pointer to a variable or a field put there. */
function pointedIn(flow: Flow): Map<Sym, (() => Val)[]> {
  const filled = new Map<Sym, (() => Val)[]>();
  const add = ({ unit, id }: CallSite, position: number, value: () => Val): void => {
    const call = unit.facts.terms[id];
    const target = call?.[0] === 'call' ? flow.linker.denote(unit, call[2][position] ?? NONE) : undefined;
    if (target?.kind === 'variable') append(filled, target.symbol, value);
  };
  for (const site of flow.program.calls((name = '') =>
    /^(StringVarP?|Getenv|LookupEnv|Dial|DialContext|NewClient)$/.test(name),
  )) {
    const name = calleeName(site.unit, site.id) ?? '';
    if (name.startsWith('StringVar')) {
      const flag = (call: Invocation): Val =>
        forKeys(call.arg(1), (key) => settingOf(key, call.arg(name === 'StringVar' ? 2 : 3)));
      add(site, 0, () => flag(callOf(flow, site)));
      continue;
    }
    const fn = functionAround(site.owner);
    const type = /env$/i.test(name) ? '*string' : '**grpc.ClientConn';
    const position = fn?.params.findIndex(({ decl }) => fn.decl.signature?.includes(`${decl.name} ${type}`)) ?? -1;
    for (const caller of fn && position >= 0 ? flow.program.callersOf(fn) : []) {
      const inside = (): Env => new Env(flow.world, { fn, call: callOf(flow, caller), outer: flow.world.root });
      add(caller, position, () => flow.value({ unit: site.unit, id: site.id, env: inside() }));
    }
  }
  return filled;
}

export function goSettings(tree: Tree): SettingSource {
  const files = tree.paths.flatMap((path) => (FILE.test(path) && !/test/i.test(path) ? { path } : []));
  const parsed = new Map<string, Keys[]>();
  const pointed = new Map<Flow, Map<Sym, (() => Val)[]>>();
  const setUp = new Map<Flow, CallSite[]>();
  const nearCalls = (flow: Flow, unit: Unit, name: string): Invocation[] => {
    const all = remembered(setUp, flow, () =>
      flow.program.calls((each = '') => /^(SetDefault|(Must)?Process)$/.test(each)),
    );
    const named = all.filter(
      (site) => calleeName(site.unit, site.id)?.endsWith(name) && isOn(flow, site.unit, site.id, /viper|envconfig/),
    );
    return nearest(
      unit,
      named.map((site) => ({ site, path: site.unit.path })),
    ).map(({ site }) => callOf(flow, site));
  };

  function viper(flow: Flow, unit: Unit, key: string): Val {
    const all = nearest(unit, files).flatMap(({ path }) =>
      remembered(parsed, path, () => yamlKeys(tree.text(path) ?? '')),
    );
    const stated = deployedOf(all.flatMap((keys) => keys.get(relaxed(key)) ?? [])).map(text);
    const defaults = (): Val[] =>
      nearCalls(flow, unit, 'SetDefault').flatMap((call) =>
        literals(call.arg(0)).map(relaxed).includes(relaxed(key)) ? [call.arg(1)] : [],
      );
    return settingOf(key, either(stated.length ? stated : defaults()));
  }

  function tagged(flow: Flow, { unit, decl }: Sym): Val | undefined {
    const tags = new Map(
      [...(decl.signature ?? '').matchAll(/([\w-]+):"([^"]*)"/g)].map(([, key, value]) => [key, value]),
    );
    const [name = '', ...options] = (tags.get('env') ?? tags.get('envconfig') ?? '').split(/,\s*/);
    const inline = options.find((option) => option.startsWith('default='))?.slice('default='.length);
    const stated = tags.get('envDefault') ?? tags.get('env-default') ?? tags.get('default') ?? inline;
    const initial = stated === undefined ? ABSENT : text(stated);
    if (tags.has('envconfig') || (!name && (tags.has('split_words') || stated !== undefined))) {
      // envconfig looks for the name with the prefix first, and then for a tag's name alone.
      const [prefix] = nearCalls(flow, unit, 'Process').flatMap((call) => literals(call.arg(0)));
      const bare = name ? withDefault(variableNamed(text(name.toUpperCase())), () => initial) : initial;
      return name && !prefix ? bare : settingOf(`${prefix ?? ''}_${name || decl.name}`.replace(/^_/, ''), bare);
    }
    if (name) return withDefault(variableNamed(text(name)), () => initial);
    const key = tags.get('mapstructure');
    return key && /^[A-Z\d_]+$/.test(key) ? viper(flow, unit, key) : undefined;
  }

  function configured(symbol: Sym, flow: Flow): Val | undefined {
    if (symbol.decl.kind !== 'variable') return undefined;
    if (/ \*?string `/.test(symbol.decl.signature ?? '')) {
      const value = tagged(flow, symbol);
      if (value) return value;
    }
    const values = remembered(pointed, flow, () => pointedIn(flow)).get(symbol);
    return values && either(values.map((value) => value()));
  }

  /** `cfg.Kafka.Topic`, where the fields' tags spell a key that a configuration file has. */
  function nested(flow: Flow, unit: Unit, id: number): Val | undefined {
    const path: string[] = [];
    for (let at = id, term = unit.facts.terms[at]; term?.[0] === 'member'; at = term[1], term = unit.facts.terms[at]) {
      const denoted = flow.linker.denote(unit, at);
      const signature = denoted.kind === 'variable' ? (denoted.symbol.decl.signature ?? '') : '';
      const tag = /\b(?:mapstructure|yaml|koanf):"([\w-]+)/.exec(signature)?.[1];
      if (!tag || (at === id && !/ string `/.test(signature))) break;
      path.unshift(tag);
    }
    const value = path.length ? viper(flow, unit, path.join('.')) : [];
    return literals(value).length ? value : undefined;
  }

  return {
    configured,
    lookUp(expr, flow) {
      const { unit, id, env } = expr;
      const call = methodCallAt(unit, id);
      if (!call) return byField(configured)?.(expr, flow) ?? (files.length ? nested(flow, unit, id) : undefined);
      const arg = (position: number): Val => new Invocation(flow, env, unit, id).arg(position);
      if (call.name === 'GetString' && isOn(flow, unit, id, /spf13\/viper/))
        return forKeys(arg(0), (key) => viper(flow, unit, key));
      const isFlag = /^StringP?$/.test(call.name) && call.args.length > 2 && isOn(flow, unit, id, /(^|\/p)flag\b/);
      return isFlag ? forKeys(arg(0), (key) => settingOf(key, arg(call.name === 'String' ? 1 : 2))) : undefined;
    },
  };
}
