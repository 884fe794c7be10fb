// Angular's HttpClient emits the body of a response, unless the request's `observe` option asks for more. A stub cannot
// say so, since the linker does not tell one string from another.
import { type Call, instanceOf, type StartFramework, UNTYPED } from '../link/api.ts';

/** The text of a request's `observe` option, which is empty if it is computed. Undefined where there is none. */
function observed({ unit: { facts }, args }: Call): string | undefined {
  const options = facts.terms[args.at(-1)?.term ?? -1];
  for (const id of options?.[0] === 'object' ? options[1] : []) {
    const entry = facts.terms[id];
    if (entry?.[0] !== 'named' || entry[1] !== 'observe') continue;
    const value = facts.terms[entry[2]];
    return value?.[0] === 'string' ? value[1] : '';
  }
  return undefined;
}

export const start: StartFramework = (linker) => ({
  layout: () => null,
  result(call) {
    const wanted = observed(call);
    if (wanted === undefined || wanted === 'body') return undefined;
    const callee = linker.calls.callee(call);
    if (callee.options[0]?.symbol.parent !== linker.library('@angular/common/http.HttpClient')) return undefined;
    const stream = linker.calls.resultOf(callee, call);
    const response = linker.library('@angular/common/http.HttpResponse');
    if (stream.kind !== 'instance' || !response) return undefined;
    return { ...stream, args: [wanted === 'response' ? instanceOf(response, stream.args) : UNTYPED] };
  },
});
