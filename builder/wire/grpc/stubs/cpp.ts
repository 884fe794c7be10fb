// gRPC's C++ library, in its synchronous and callback forms.
import type { Stubs } from '../tracing/model.ts';

const nested = (names: string): RegExp =>
  new RegExp(String.raw`^(?:(?<from>.+)\.)?(?<service>[A-Z]\w*)\.(?:${names})$`);

export const cpp: Stubs = {
  language: 'cpp',
  packages: ['grpc'],
  client: nested('Stub|StubInterface|NewStub'),
  base: nested('Service|CallbackService'),
  ownMethods: /^[a-z]/,
  affixes: /^(Prepare)?Async/,
  isHandler: ({ decl }) => /ServerContext/.test(decl.signature ?? ''),
};
