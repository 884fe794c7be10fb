// Finds the requests that are sent with no stub, such as `conn.Invoke(ctx, "/shop.Carts/Get", request, reply)`.
import { Invocation } from '../../flow/invocation.ts';
import { either, literals, only } from '../../flow/values.ts';
import type { RpcCall } from './clients.ts';
import type { Tracer } from './tracing/trace.ts';
import { explored } from './values.ts';

const FULL_NAME = /^\/?(?:([\w.]+)\.)?(\w+)\/(\w+)$/;

/** A call whose method cannot be read has none, and so leaves a row that says so. */
export function* bareCalls({ reader, stubs: { bare, language }, protos }: Tracer): Iterable<RpcCall> {
  if (!bare) return;
  const { flow, tree, base } = reader;
  const source = { language, from: [] };
  for (const site of flow.program.calls((name = '', unit) => bare.names.test(name) && !protos.isGenerated(unit))) {
    const { unit, id } = site;
    const isSent = new Invocation(flow, base.root, unit, id).positional.length >= bare.arguments;
    if (!isSent || !/grpc/i.test(tree.text(unit.path) ?? '')) continue;
    const found = explored(reader, site, (env) => {
      const given = new Invocation(flow, env, unit, id).positional.slice(0, 3).map((each) => flow.value(each));
      const named = given.find((value) => literals(value).some((each) => FULL_NAME.test(each)));
      return named ?? either([...given.map((value) => only('hole', value)), [{ kind: 'hole' }]]);
    });
    for (const { value, at } of found) {
      const names = literals(value).flatMap((each) => (FULL_NAME.test(each) ? [FULL_NAME.exec(each) ?? []] : []));
      for (const [, stated = '', name = '', method] of names)
        yield { ...at, api: { name, package: stated, source }, method };
      if (names.length === 0) yield { ...at, api: { name: '', source } };
    }
  }
}
