// Python's settings: Pydantic's classes, the modules that Django and Flask read, and the libraries that read variables.
import { remembered } from '../../../../src/common/collections.ts';
import { NONE } from '../../../facts/facts.ts';
import { folded, variableNamed, withDefault } from '../../../flow/defaults.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { type Expr, either, isAbsent, literals, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import { byField, forKeys, initialOf, nearest, type SettingSource } from './source.ts';

type Assigned = { key: string; path: string; unit: Unit; id: number };

const MODULE = /(^|\/)(settings|config)(\.py|\/[^/]+\.py)$/;
const FOR_TESTS = /(^|\/)[^/]*test[^/]*\.py$|(^|\/)tests?\//;
const READERS = /^(environ\.Env|environs\.(Env|env)|starlette\.config\.Config|decouple\.(config|Config))\b/;

/** Whether a term is Flask's `app.config`. */
function isAppConfig(unit: Unit, id: number): boolean {
  const { terms } = unit.facts;
  const term = terms[id];
  const owner = term?.[0] === 'member' && term[2] === 'config' ? terms[term[1]] : undefined;
  const name = owner?.[0] === 'decl' ? unit.symbol(owner[1]).decl.name : owner?.[0] === 'name' ? owner[2] : '';
  return /^(current_)?app$/.test(name);
}

/** Each `app.config["KEY"] = value` outside tests. */
function assignedKeys({ program }: Flow): Assigned[] {
  return program.units.flatMap((unit) => {
    const {
      path,
      facts: { terms },
    } = unit;
    return (FOR_TESTS.test(path) ? [] : terms).flatMap((term) => {
      const [target = NONE, id = NONE] = term[0] === 'op' && term[1] === 'setitem' ? term[2] : [];
      const index = terms[target];
      const key =
        index?.[0] === 'op' && isAppConfig(unit, index[2][0] ?? NONE) ? terms[index[2][1] ?? NONE] : undefined;
      return key?.[0] === 'string' ? [{ key: key[1], path, unit, id }] : [];
    });
  });
}

function callAt(flow: Flow, { unit, decl }: Sym): Invocation | undefined {
  const id = decl.value ?? NONE;
  return unit.facts.terms[id]?.[0] === 'call' ? new Invocation(flow, flow.world.root, unit, id) : undefined;
}

/** What the names of a class's variables begin with. Undefined for a class that is not Pydantic's `BaseSettings`. */
function prefixOf(flow: Flow, type: Sym): string | undefined {
  const ancestry = flow.linker.types.ancestry(type);
  const nameOf = (each: (typeof ancestry)[number]): string =>
    each.kind === 'instance' ? each.symbol.decl.name : each.kind === 'external' ? each.key : '';
  if (!ancestry.slice(1).some((each) => /\bBaseSettings$/.test(nameOf(each)))) return undefined;
  const members = ancestry.flatMap((each) =>
    each.kind === 'instance' && !each.symbol.unit.library ? each.symbol.members : [],
  );
  const stated = members.flatMap((member) => {
    if (member.decl.name === 'model_config') return literals(callAt(flow, member)?.arg(undefined, 'env_prefix') ?? []);
    const inner = member.decl.name === 'Config' ? member.members.filter(({ decl }) => decl.name === 'env_prefix') : [];
    return inner.flatMap((each) => literals(initialOf(flow, each)));
  });
  return stated[0] ?? '';
}

export function pythonSettings(): SettingSource {
  const prefixes = new Map<Sym, { prefix: string | undefined }>();
  const assigned = new Map<Flow, Assigned[]>();
  const modules = new Map<Flow, Unit[]>();

  function configured(field: Sym, flow: Flow): Val | undefined {
    const { decl, parent } = field;
    if (decl.kind !== 'variable' || decl.type === undefined || parent?.decl.kind !== 'type') return undefined;
    const { prefix } = remembered(prefixes, parent, () => ({ prefix: prefixOf(flow, parent) }));
    if (prefix === undefined) return undefined;
    const call = calleeName(field.unit, decl.value ?? NONE) === 'Field' ? callAt(flow, field) : undefined;
    const initial = call ? call.arg(0, 'default') : initialOf(flow, field);
    // What starts as anything but a string, such as a list or a nested model, is left to the source.
    if (!call && decl.value !== undefined && isAbsent(initial) && field.unit.facts.terms[decl.value]?.[0] !== 'literal')
      return undefined;
    const [name = prefix + decl.name] = literals(call?.arg(undefined, 'validation_alias', 'alias', 'env') ?? []);
    return withDefault(variableNamed(text(name.toLowerCase())), () => initial);
  }

  /** What is assigned to a key, or else that name of the nearest module of settings or of a class in it. */
  function setting(flow: Flow, from: Unit, name: string): Val {
    const written = remembered(assigned, flow, () => assignedKeys(flow)).filter(({ key }) => key === name);
    if (written.length)
      return folded(
        either(nearest(from, written).map(({ unit, id }) => flow.value({ unit, id, env: flow.world.root }))),
      );
    const all = remembered(modules, flow, () =>
      flow.program.units.filter(({ path }) => MODULE.test(path) && !FOR_TESTS.test(path)),
    );
    const isIt = ({ decl }: Sym): boolean => decl.kind === 'variable' && decl.name === name;
    const declared = nearest(from, all).flatMap(({ module }) =>
      module.members
        .flatMap((each) => (each.decl.kind === 'type' && !/test/i.test(each.decl.name) ? each.members : [each]))
        .filter(isIt),
    );
    const values = declared.map((each) => flow.variables.held(each, flow.world.root));
    return values.length ? folded(either(values)) : UNKNOWN;
  }

  function lookUp(expr: Expr, flow: Flow): Val | undefined {
    const { unit, id, env } = expr;
    const { terms } = unit.facts;
    const term = terms[id];
    const isDjango = (holder = NONE): boolean => {
      const denoted = flow.linker.denote(unit, holder);
      return denoted.kind === 'external' && denoted.key === 'django.conf.settings';
    };
    const isFlask = (holder = NONE): boolean => isAppConfig(unit, holder);
    const read = (key = NONE): Val => forKeys(flow.value({ ...expr, id: key }), (name) => setting(flow, unit, name));
    if (term?.[0] === 'member')
      return isDjango(term[1]) && flow.linker.denote(unit, id).kind === 'external'
        ? setting(flow, unit, term[2])
        : byField(configured)?.(expr, flow);
    if (term?.[0] === 'op') return term[1] === 'index' && isFlask(term[2][0]) ? read(term[2][1]) : undefined;
    if (term?.[0] !== 'call') return undefined;
    const callee = terms[term[1]];
    const name = (callee?.[0] === 'decl' ? unit.symbol(callee[1]).decl.name : calleeName(unit, id)) ?? '';
    const call = new Invocation(flow, env, unit, id);
    if (name === 'getattr' && isDjango(term[2][0])) return withDefault(read(term[2][1]), () => call.arg(2));
    if (name === 'get' && callee?.[0] === 'member' && isFlask(callee[1]))
      return withDefault(read(term[2][0]), () => call.arg(1));
    const isReader =
      /^(env|config|str|url)$/.test(name) &&
      only('chain', flow.callee(expr)).some(({ origin }) => READERS.test(origin));
    return isReader ? withDefault(variableNamed(call.arg(0)), () => call.arg(undefined, 'default')) : undefined;
  }

  return { configured, lookUp };
}
