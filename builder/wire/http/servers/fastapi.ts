import { NONE, type TermId } from '../../../facts/facts.ts';
import { isAbsent, mapText, only, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import type { Use } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { type HttpLibrary, isMethod, METHODS, routeOn } from '../model/framework.ts';
import { PLAIN_STAR } from '../model/paths.ts';
import { madeBy, receiverOf, routerOf } from '../model/routers.ts';

const GENERAL = ['api_route', 'route', 'add_api_route', 'add_route'];

const withPlainStars = (path: Val): Val => mapText(path, (text) => text.replaceAll('*', PLAIN_STAR));

/** An assignment of the form `holder.prefix = value`. */
type PrefixWrite = { unit: Unit; id: TermId; holder: TermId; value: TermId };

const prefixWrites = ({ units, flow }: Reader): PrefixWrite[] =>
  units.filter(({ module }) => !flow.program.isTest(module)).flatMap(prefixWritesIn);

function prefixWritesIn(unit: Unit): PrefixWrite[] {
  const { terms } = unit.facts;
  return terms.flatMap((term, id) => {
    if (term[0] !== 'op' || term[1] !== 'setattr') return [];
    const [target = NONE, value = NONE] = term[2];
    const member = terms[target];
    return member?.[0] === 'member' && member[2] === 'prefix' ? { unit, id, holder: member[1], value } : [];
  });
}

/**
 * A router's own prefix at a call. One that is assigned later counts for the routes that are added after it, so it is
 * read where a single assignment comes before the call in its file. In any other order it is unknown.
 */
function prefixAt(use: Use, reader: Reader): Val {
  const { flow } = reader;
  const { call } = use;
  const made = madeBy(use);
  const all = reader.once(prefixWrites);
  const [write, other] = all.filter(({ unit, holder }) =>
    flow
      .value({ unit, id: holder, env: call.env })
      .flatMap((item) => (item.kind === 'object' ? flow.members.outsideOf(item) : only('chain', [item])))
      .some((chain) => routerOf(chain).site === made.siteKey),
  );
  if (!write) return made.arg(undefined, 'prefix');
  const isBefore = !other && write.unit === call.unit && write.id < call.id;
  return isBefore ? flow.value({ unit: write.unit, id: write.value, env: call.env }) : UNKNOWN;
}

/** FastAPI, and Starlette under it. A router's own prefix and that of `include_router` add up. */
export const fastApi: HttpLibrary = {
  packages: ['fastapi', 'starlette'],
  roots: /\.(FastAPI|Starlette)$/,
  parts: /\.APIRouter$/,
  names: [...METHODS, ...GENERAL, 'include_router', 'mount', 'Route', 'Mount'],
  *use(use, reader) {
    const { origin, name, call } = use;
    const methods = call.arg(undefined, 'methods');
    const method = isMethod(name) ? text(name) : isAbsent(methods) ? text('GET') : methods;
    const path = withPlainStars(call.arg(0, 'path'));
    if (use.before.length === 0) {
      const on = routerOf(use);
      if (/\.(API)?Route$/.test(origin)) yield routeOn(on, method, path, call.written(1, 'endpoint'));
      if (/\.Mount$/.test(origin))
        yield { kind: 'mount', on, path, children: [...call.arg(1, 'app'), ...call.arg(undefined, 'routes')] };
      if (/\.(Router|Starlette)$/.test(origin)) yield { kind: 'mount', on, children: call.arg(undefined, 'routes') };
      return;
    }
    const on =
      /\.(FastAPI|APIRouter|Starlette|Router)$/.test(origin) &&
      receiverOf(use, { router: null }, prefixAt(use, reader));
    if (!on) return;
    if (name === 'include_router')
      yield { kind: 'mount', on, path: call.arg(undefined, 'prefix'), children: call.arg(0, 'router') };
    else if (name === 'mount') yield { kind: 'mount', on, path, children: call.arg(1, 'app') };
    else if (isMethod(name) || GENERAL.includes(name)) {
      yield routeOn(on, method, path, reader.decoratedBy(call) ?? call.written(1, 'endpoint'));
    }
  },
};
