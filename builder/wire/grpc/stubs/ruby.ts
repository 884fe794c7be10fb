// The grpc gem, whose generator makes a module of each service, with a `Stub` and a `Service` in it.
import type { Stubs } from '../tracing/model.ts';

const inService = (name: string): RegExp => new RegExp(String.raw`^(?:(?<from>.+)\.)?(?<service>\w+)\.${name}$`);

export const ruby: Stubs = {
  language: 'ruby',
  packages: ['GRPC'],
  client: inService('Stub'),
  base: inService('Service'),
  ownMethods: /\W|^(?:class|dup|freeze|inspect|method|presence|public_send|send|tap|then|to_s|instance_\w+)$/,
  // Many classes are called `Service`, so a handler must also take the call as its second parameter.
  isHandler: ({ decl, params }) =>
    decl.label === 'Method' &&
    !decl.static &&
    decl.visibility === 'public' &&
    /call|view|^_$/.test(params[1]?.decl.name ?? ''),
};
