// async-graphql, where the methods of the types that `Schema` is given are the top-level fields.
import { NONE } from '../../../facts/facts.ts';
import { literals } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { conventional, type GraphqlLibrary, ROOTS, type Root } from '../model/library.ts';

const PACKAGES = ['async_graphql', 'async-graphql'];

/** The types of `Schema<Q, M, S>` and `Schema::build(Q, M, S)`, with the parts of a `MergedObject`. */
function rootTypes({ flow: { linker }, units }: Reader): Map<Sym, Root> {
  const roots = new Map<Sym, Root>();
  const add = (unit: Unit, id: number, root: Root): void => {
    const term = unit.facts.terms[id];
    // `Query::default()`
    const callee = term?.[0] === 'call' ? unit.facts.terms[term[1]] : undefined;
    const value = linker.evaluate(unit, callee?.[0] === 'member' ? callee[1] : id);
    const type = value.kind === 'instance' || value.kind === 'type' ? value.symbol : undefined;
    if (!type || type.unit.library || roots.has(type)) return;
    roots.set(type, root);
    const isMerged = type.unit.facts.sites.some(
      ([, , owner, , , name]) => owner === type.id && /Merged(Object|Subscription)$/.test(name),
    );
    for (const part of isMerged ? type.unit.facts.decls : [])
      if (part.parent === type.id && part.kind === 'variable') add(type.unit, part.type ?? NONE, root);
  };
  for (const unit of units) {
    const { terms } = unit.facts;
    const isSchema = (id: number): boolean =>
      (terms[id]?.[0] === 'name' || terms[id]?.[0] === 'member') && terms[id][2] === 'Schema';
    for (const term of terms) {
      if ((term[0] !== 'type' && term[0] !== 'call') || term[2].length !== ROOTS.length) continue;
      const callee = terms[term[1]];
      if (!isSchema(term[0] === 'call' && callee?.[0] === 'member' ? callee[1] : term[1])) continue;
      for (const [i, root] of ROOTS.entries()) add(unit, term[2][i] ?? NONE, root);
    }
  }
  return roots;
}

export const asyncGraphql: GraphqlLibrary = {
  packages: PACKAGES,
  *resolvers(reader) {
    const roots = rootTypes(reader);
    for (const block of roots.size
      ? reader.declarations(({ kind, bases }) => kind === 'extension' && !bases?.length)
      : []) {
      const type = reader.flow.linker.types.targetOf(block);
      const root = type?.kind === 'instance' ? roots.get(type.symbol) : undefined;
      const methods = root ? block.members.filter(({ decl }) => decl.label === 'Method') : [];
      // The facts keep no attribute of an `impl`, so the text before its first method shows whether it has `#[Object]`.
      const before = reader.tree.text(block.unit.path)?.slice(0, methods[0]?.decl.at ?? 0) ?? '';
      const head = before.slice(0, [...before.matchAll(/^\s*impl\b/gm)].at(-1)?.index ?? 0);
      if (!root || !/#\[(\w+::)?(Object|Subscription)\b[^\]]*\]\s*(#\[[^\]]*\]\s*)*$/.test(head)) continue;
      for (const method of methods) {
        const options = reader.annotations(method, [...PACKAGES, '']).find(({ name }) => name === 'graphql')?.call;
        const flags = options?.positional.map(({ unit, id }) => unit.facts.terms[id]) ?? [];
        if (flags.some((flag) => flag?.[0] === 'name' && /^(skip|entity)$/.test(flag[2]))) continue;
        yield conventional(root, literals(options?.arg(undefined, 'name') ?? [])[0], method.decl.name, method);
      }
    }
  },
};
