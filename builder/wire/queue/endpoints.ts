// Turns the ends that were found into endpoints, one for each name that an end may have.
import { type Endpoint, HOLE } from '../../../src/format/endpoint.ts';
import { UNNAMED } from '../../../src/format/queue.ts';
import { templateOf, texts, type Val } from '../../flow/values.ts';
import { Sym } from '../../link/api.ts';
import type { Held, Located } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import type { End } from './model/library.ts';

type Stated = Record<string, string>;

const isStated = (name: string): boolean => /[\p{L}\d]/u.test(name);

/** The texts that a value may be. Only a publish keeps an unknown one beside known ones, as a row that says so. */
function spellings(value: Val | string, keepsUnknown = false): string[] {
  const all = typeof value === 'string' ? [value] : [...new Set(texts(value).map(templateOf))];
  return all.some(isStated) && !keepsUnknown ? all.filter(isStated) : all;
}

function combinations({ via = {} }: End): Stated[] {
  let all: Stated[] = [{}];
  for (const [key, value] of Object.entries(via))
    if (value !== undefined) all = all.flatMap((each) => spellings(value).map((text) => ({ ...each, [key]: text })));
  return all;
}

/** With an exchange, the name is the routing key, and the path shows both. */
function addressed(name: string, via: Stated): { path: string; via: Stated } {
  const { exchange, ...rest } = via;
  if (name.startsWith(UNNAMED) && !exchange) return { path: UNNAMED, via: { ...rest, unnamed: name } };
  if (!exchange) return { path: name, via: rest };
  const key = name.startsWith(UNNAMED) ? HOLE : name;
  return { path: key ? `${exchange}/${key}` : exchange, via: { ...via, key } };
}

/** A closure is no node, so the endpoint itself says where it is written. */
function inlineAt(handler: End['handler']): Pick<Endpoint, 'handler'> | undefined {
  if (!(handler instanceof Sym) || handler.decl.line || !handler.decl.startLine) return undefined;
  return { handler: { file: handler.unit.path, line: handler.decl.startLine } };
}

export function endpointsOf({ flow }: Reader, end: Located<End>): Held[] {
  const { kind, broker = '', handler, at } = end;
  const place = { file: at.owner.unit.path, line: at.line, test: flow.program.isTest(at.owner) };
  return spellings(end.name, kind === 'publish').flatMap((name) =>
    combinations(end).flatMap((stated): Held[] => {
      const { path, via } = addressed(name, stated);
      // A test's call that states no destination is mostly one on a mock.
      if ((kind === 'bind' || place.test) && !isStated(path)) return [];
      const endpoint: Endpoint = {
        side: kind === 'publish' ? 'requests' : 'serves',
        protocol: 'queue',
        method: broker,
        path: isStated(path) || /^[*#>]$/.test(path) ? path : '',
        ...place,
        ...inlineAt(handler),
        ...(Object.keys(via).length > 0 && { via }),
      };
      return [[handler instanceof Sym ? handler : at.owner, endpoint]];
    }),
  );
}
