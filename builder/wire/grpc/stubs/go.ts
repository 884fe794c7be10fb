// grpc-go, connect-go, Twirp, go-zero and grpc-gateway.
import { NONE } from '../../../facts/facts.ts';
import { calleeName } from '../../../flow/program.ts';
import { lastName } from '../../../flow/values.ts';
import { type Api, type Name, ofKind, type Stubs } from '../tracing/model.ts';
import type { Tracer } from '../tracing/trace.ts';

const REGISTER = /^(?<from>.+)\.Register(?<service>\w+?)(?:Server|HandlerServer|HTTPServer)$/;
/** Connect's and Twirp's constructors take the implementation first. */
const CONSTRUCT = /^(?<from>.+)\.New(?<service>\w+?)(?:Handler|Server)$/;

/** go-zero wraps the client of a service in an interface `Carts`, made by `NewCarts`, in a file of its own. */
function wrapped({ texts: [text = ''], generated }: Name, tracer: Tracer): Api | undefined {
  if (!generated) return undefined;
  const source = tracer.reader.tree.text(generated.path) ?? '';
  if (!source.includes(`func New${lastName(text).replace(/^New/, '')}(cli zrpc.Client)`)) return undefined;
  const made = generated.facts.terms.findIndex((_, id) => /^New\w+Client$/.test(calleeName(generated, id) ?? ''));
  return ofKind('client', tracer.at(generated, made))[0]?.api;
}

export const go: Stubs = {
  language: 'go',
  packages: ['google.golang.org/grpc', 'connectrpc.com/connect'],
  client: /^(?<from>.+)\.(?!(?:Must)?NewClient$)(?:New)?(?<service>[A-Z]\w*?)(?:Protobuf|JSON)?Client$/,
  base: /^(?<from>.+)\.Unimplemented(?<service>\w+?)(?:Server|Handler)$/,
  ownMethods: /^(Close$|[a-z])/,
  isHandler: ({ decl }) =>
    /^[A-Z]/.test(decl.name) &&
    /Context\b.*,|Server\b|Stream\b/.test(decl.signature?.split(decl.name).slice(1).join() ?? ''),
  isLikely: (from) =>
    !/k8s\.io\/client-go|^(cloud\.google\.com|google\.golang\.org|go\.opentelemetry\.io)\//.test(from) &&
    /pb\b|proto|rpc|connect$|\bgen\b|\bapis?\/.*v\d|[a-z]v\d+$/.test(from),
  wrapped,
  bare: { names: /^(Invoke|NewStream)$/, arguments: 3 },
  registration: {
    names: /^(Register\w+Server|New\w+(Handler|Server))$/,
    read(name, { unit, id, positional }, tracer) {
      const term = unit.facts.terms[id];
      const callee = tracer.at(unit, term?.[0] === 'call' ? term[1] : NONE);
      const isNew = name.startsWith('New');
      const implementation = positional.at(isNew ? 0 : -1);
      const apis = tracer.apisIn(callee, isNew ? CONSTRUCT : REGISTER, unit);
      return implementation ? apis.map((api) => ({ api, implementation })) : [];
    },
  },
  forwarder: /^(?<from>.+)\.Register(?<service>\w+?)Handler(?:FromEndpoint|Client)?$/,
  transcoder: /^Register(?<service>\w+?)(?:Handler(?:FromEndpoint|Server|Client)?|HTTPServer)$/,
};
