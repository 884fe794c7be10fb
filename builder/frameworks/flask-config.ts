// Flask copies the upper-case attributes of what `config.from_object` is given into `app.config`. So a line with
// `current_app.config['PAGE_SIZE']` uses the `PAGE_SIZE` of that class or module.
import { groupBy } from '../../src/common/collections.ts';
import { Space } from '../facts/facts.ts';
import { passingSites } from '../facts/packed.ts';
import {
  isGuess,
  type Linker,
  optionsOf,
  type StartFramework,
  type TemplateUse,
  type Unit,
  unionOf,
  type Value,
} from '../link/api.ts';
import { Template } from './templates/template.ts';
import { argumentOf, callsIn, projectOf, spellingsOf, termOf } from './templates/written.ts';

const KEY = /config(?:\[|\.get\()\s*(['"])(?<key>[A-Z][A-Z\d_]*)\1(?=\s*[\]),])(?<assigned>\s*\]\s*=(?!=))?/dy;
const APPLICATION = /^(?:flask|quart)\.(?:current_app|Flask|Quart)$/;

/** The classes and modules that a file loads settings from. A factory's parameter stands for its default. */
function sourcesIn(linker: Linker, unit: Unit): Value[] {
  const given = callsIn(unit).flatMap(({ name, call }) =>
    name === 'from_object' ? spellingsOf(linker, argumentOf(call, 0, 'obj')) : [],
  );
  return given.flatMap((expr) => {
    const term = termOf(expr);
    if (term?.[0] === 'string') return named(linker, term[1], unit);
    const denoted = linker.denote(expr.unit, expr.id);
    const fallback = denoted.kind === 'variable' ? denoted.symbol.decl.value : undefined;
    const isParameter = denoted.kind === 'variable' && denoted.symbol.decl.kind === 'parameter';
    return optionsOf(linker.evaluate(expr.unit, isParameter ? (fallback ?? expr.id) : expr.id));
  });
}

/** What an import string such as `shop.config.Live` names. */
function named(linker: Linker, path: string, from: Unit): Value[] {
  const whole = from.semantics.module(path, from);
  const [, module, name] = /^(.+)[.:](\w+)$/.exec(path) ?? [];
  if (whole.kind === 'module' || !module || !name) return [whole];
  return [linker.members.find(from.semantics.module(module, from), name, Space.any, from) ?? []].flat();
}

export const start: StartFramework = (linker, tree) => ({
  layout: () => null,
  member(of, name) {
    if (name !== 'config' || of.kind !== 'external' || !APPLICATION.test(of.key)) return undefined;
    return { kind: 'external', key: `${of.key}.config`, opaque: of.instance };
  },
  templates() {
    const uses: TemplateUse[] = [];
    const units = linker.units.filter(({ library, path }) => !library && tree.text(path)?.includes('config'));
    for (const project of groupBy(units, ({ path }) => projectOf(tree, path)).values()) {
      const loaders = project.filter(({ path }) => tree.text(path)?.includes('from_object'));
      const sources = loaders.flatMap((unit) => sourcesIn(linker, unit));
      for (const unit of linker.inTurn(sources.length ? project : [])) {
        const text = tree.text(unit.path) ?? '';
        for (const [, id, owner, , at] of passingSites(unit.facts)) {
          KEY.lastIndex = at;
          const { groups: { key, assigned } = {}, indices } = KEY.exec(text) ?? {};
          const term = unit.facts.terms[id];
          if (!key || term?.[0] !== 'member') continue;
          const application = linker.evaluate(unit, term[1]);
          if (application.kind !== 'external' || !APPLICATION.test(application.key)) continue;
          const found = sources.flatMap((source) => linker.members.find(source, key, Space.any, unit) ?? []);
          if (found.every(isGuess)) continue;
          const template = new Template(linker, unit, unit.symbol(owner).node, text, uses);
          template.use(assigned ? 'WRITES' : 'REFERENCES', key, indices?.groups?.key?.[0] ?? at, unionOf(found));
        }
      }
    }
    return uses;
  },
});
