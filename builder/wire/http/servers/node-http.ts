// A server on Node's own `http`, whose routes are the tests that its listener makes:
//
//     createServer((req, res) => { if (req.method === 'GET' && req.url === '/health') … })
import { Condition } from '../../../facts/conditions.ts';
import { contains } from '../../../flow/env.ts';
import { either, literals, only, text, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { type Finding, type HttpLibrary, routeOn } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';

const PACKAGES = ['http', 'node:http', 'https', 'node:https'];
const PATH = /^(url|path|pathname)$/;
const METHOD = /^method$/;

/** The strings that a test holds for, where it compares something of such a name with them. */
function comparedWith(reader: Reader, listener: Sym, test: number, name: RegExp): Val {
  const { unit } = listener;
  const term = unit.facts.terms[test];
  if (term?.[0] !== 'op') return [];
  if (term[1] === Condition.and || term[1] === Condition.or) {
    const sides = term[2].map((side) => comparedWith(reader, listener, side, name));
    return term[1] === Condition.or && sides.some(({ length }) => length === 0) ? [] : either(sides);
  }
  const isSubject = (id: number): boolean => {
    const subject = unit.facts.terms[id];
    const written =
      subject?.[0] === 'decl'
        ? unit.symbol(subject[1]).decl.name
        : subject?.[0] === 'name' || subject?.[0] === 'member'
          ? subject[2]
          : '';
    return name.test(written);
  };
  const other =
    term[1] === Condition.equal && term[2].some(isSubject) ? term[2].find((id) => !isSubject(id)) : undefined;
  return other === undefined
    ? []
    : literals(reader.flow.value({ unit, id: other, env: reader.base.root })).flatMap(text);
}

function* routesOf(reader: Reader, listener: Sym): Iterable<Finding> {
  const { unit } = listener;
  const ranges = unit.facts.terms.flatMap((term) => {
    if (term[0] !== 'op' || term[1] !== Condition.when) return [];
    const [start = 0, end = 0] = (term[3] ?? '').split(' ').map(Number);
    const [path, method] = [PATH, METHOD].map((name) => comparedWith(reader, listener, term[2][0] ?? -1, name)) as [
      Val,
      Val,
    ];
    return path.length + method.length ? { start, end, path, method } : [];
  });
  const isWithin = (inner: { start: number; end: number }, { start, end }: typeof inner): boolean =>
    start <= inner.start && inner.end <= end;
  for (const range of ranges.filter((each) => !ranges.some((other) => other !== each && isWithin(other, each)))) {
    const around = ranges.filter((other) => isWithin(range, other));
    const path = around
      .flatMap((each) => each.path)
      .filter((item) => item.kind === 'text' && item.text.startsWith('/'));
    const method = around.flatMap((each) => each.method);
    const first = unit.facts.sites.find(([, , , , at]) => range.start <= at && at < range.end);
    if (!path.length || !first || !contains(listener, unit.symbol(first[2]))) continue;
    const line = (reader.tree.text(unit.path) ?? '').slice(0, range.start).split('\n').length;
    yield routeOn(prefixedBy(undefined), method.length ? method : undefined, path, listener, {
      at: { owner: listener, line },
    });
  }
}

export const nodeServer: HttpLibrary = {
  packages: PACKAGES,
  *scan(reader) {
    for (const { call } of reader.uses('createServer', PACKAGES)) {
      for (const { options } of only('function', call.arg(-1)))
        if (options[0]) yield* routesOf(reader, options[0].whole);
    }
  },
};
