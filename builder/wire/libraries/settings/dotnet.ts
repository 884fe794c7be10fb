// .NET's configuration: appsettings.json, read by key or through classes of options.
import { parse } from 'jsonc-parser';
import { groupBy, remembered } from '../../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../../src/common/paths.ts';
import { NONE } from '../../../facts/facts.ts';
import type { Flow } from '../../../flow/flow.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { methodCallAt } from '../../../flow/program.ts';
import { ABSENT, concat, EMPTY, type Expr, either, literals, text, type Val } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { deployedOf, type Keys, keysOf, relaxed, settingOf } from './files.ts';
import { boundSections } from './sections.ts';
import { forKeys, outsideTypeOf, type SettingSource } from './source.ts';

const FILE = /(^|\/)appsettings(\.(?!\w*test)\w+)?\.json$/i;
const SECTION = /^Get(Required)?Section$/;
const MAX_DEPTH = 8;

/** What comes before the keys of the configuration or section that a term is. Undefined if it is neither. */
function sectionAt(flow: Flow, expr: Expr, depth = 0): Val | undefined {
  const { unit, id, env } = expr;
  const [term, call] = [unit.facts.terms[id], methodCallAt(unit, id)];
  if (depth > MAX_DEPTH || !term) return undefined;
  if (call) {
    const outer = SECTION.test(call.name) ? sectionAt(flow, { ...expr, id: call.receiver }, depth + 1) : undefined;
    return outer && concat(outer, new Invocation(flow, env, unit, id).arg(0), text(':'));
  }
  const denoted = flow.linker.denote(unit, id);
  const held = denoted.kind === 'variable' && denoted.symbol.unit === unit ? denoted.symbol.decl.value : undefined;
  const section = held === undefined ? undefined : sectionAt(flow, { ...expr, id: held }, depth + 1);
  const isWhole =
    (term[0] === 'member' && term[2] === 'Configuration') ||
    /\b(IConfiguration(Root|Manager)?|ConfigurationManager)$/.test(outsideTypeOf(flow, unit, id));
  return section ?? (isWhole ? EMPTY : undefined);
}

/** The section that each class of options is bound to. */
function optionsIn(flow: Flow): Map<Sym, string> {
  const found = new Map<Sym, string>();
  const env = flow.world.root;
  const typeOf = (unit: Unit, id: number): Sym | undefined => {
    const term = unit.facts.terms[id];
    const [written] = (term?.[0] === 'call' && term[3]) || [];
    const type = written === undefined ? undefined : flow.linker.evaluate(unit, written);
    return type?.kind === 'instance' ? type.symbol : undefined;
  };
  for (const { unit, id } of flow.program.calls((name = '') => /^(Configure|Get|Bind|BindConfiguration)$/.test(name))) {
    const call = methodCallAt(unit, id);
    const type = call && (typeOf(unit, id) ?? typeOf(unit, call.receiver));
    if (!call || !type) continue;
    const given = { unit, id: call.name === 'Get' ? call.receiver : (call.args.at(-1) ?? NONE), env };
    const [key] = literals((call.name === 'BindConfiguration' ? flow.value(given) : sectionAt(flow, given)) ?? []);
    if (key !== undefined) found.set(type, key.replace(/:$/, ''));
  }
  return found;
}

export function dotnetSettings(tree: Tree): SettingSource {
  const files = groupBy(
    tree.paths.filter((path) => FILE.test(path)),
    folderOf,
  );
  const parsed = new Map<string, Keys>();
  const read = (unit: Unit, key: string, initial: () => Val = () => ABSENT): Val => {
    const paths =
      upFrom(folderOf(unit.path))
        .map((folder) => files.get(folder))
        .find(Boolean) ?? [];
    const all = paths.map((path) => remembered(parsed, path, () => keysOf(parse(tree.text(path) ?? ''))));
    const stated = deployedOf(all.flatMap((keys) => keys.get(relaxed(key)) ?? []));
    return settingOf(key, stated.length ? either(stated.map(text)) : initial());
  };
  let options: Map<Sym, string> | undefined;
  const bound = boundSections((type, flow) => {
    // Finding the sections reads values, which may ask for this again.
    if (!options) {
      options = new Map();
      options = flow.aside(() => optionsIn(flow));
    }
    return options.get(type);
  }, read);
  return {
    setting: read,
    configured: bound.configured,
    lookUp(expr, flow) {
      const { unit, id, env } = expr;
      const [term, call] = [unit.facts.terms[id], methodCallAt(unit, id)];
      const within = (receiver = NONE, key: () => Val, initial?: () => Val): Val | undefined => {
        const section = sectionAt(flow, { ...expr, id: receiver });
        return section && forKeys(concat(section, key()), (whole) => read(unit, whole.replace(/:$/, ''), initial));
      };
      if (term?.[0] === 'op' && term[1] === 'index')
        return within(term[2][0], () => flow.value({ ...expr, id: term[2][1] ?? NONE }));
      if (term?.[0] === 'member' && term[2] === 'Value') return within(term[1], () => EMPTY);
      if (call?.name !== 'GetValue' && call?.name !== 'GetConnectionString') return bound.lookUp(expr, flow);
      const invocation = new Invocation(flow, env, unit, id);
      const prefix = call.name === 'GetValue' ? EMPTY : text('ConnectionStrings:');
      return within(
        call.receiver,
        () => concat(prefix, invocation.arg(0)),
        () => invocation.arg(1),
      );
    },
  };
}
