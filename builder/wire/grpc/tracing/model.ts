// What the readers of gRPC share. The code that protoc generates is often not committed, so nothing here rests on it:
// a stub is known by the name that its generator is sure to give it, such as Go's `NewCartClient` for the service `Cart`.
import type { StubSource } from '../../../../src/format/rpc.ts';
import type { Invocation } from '../../../flow/invocation.ts';
import type { Expr, Val } from '../../../flow/values.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import type { Tracer } from './trace.ts';

/** A service of a .proto, as far as the tree tells of it. */
export interface Api {
  name: string;
  /** Absent where neither a .proto nor generated code of this tree states it. */
  package?: string;
  /** The names of its methods, where they are known. */
  methods?: readonly string[];
  source: StubSource;
}

/** A name from outside the hand-written code. */
export interface Name {
  kind: 'name';
  /** Its dotted spellings, with its import's path in front. Wildcard imports make them several. */
  texts: readonly string[];
  /** The namespaces that it may also lie in. */
  opens: readonly string[];
  /** The generated file that declares it, if that is committed. */
  generated?: Unit;
  /** Set where the text is a path within what proto-loader loaded, and so a name as the .proto has it. */
  loaded?: boolean;
}

export interface Client {
  kind: 'client';
  api: Api;
  /** What gives it its address. Absent where only its type is known. */
  target?: Target;
}

/** The arguments of the call that makes a client, or an address that is stated elsewhere. */
export type Target = { call: Invocation; from: number } | { address: Val };

/** What an expression is, as far as gRPC is concerned. */
export type Traced =
  | Name
  | Client
  /** A hand-written class, and an instance of one. */
  | { kind: 'class' | 'instance'; symbol: Sym }
  /** A message of a .proto, or its builder. */
  | { kind: 'message'; symbol: Sym };

/** A call that hands an implementation to a server. */
export interface Registration {
  /** Absent where the implementation's base says which service it is. */
  api?: Api;
  implementation: Expr;
}

/** A function that handles one method. */
export interface Handler {
  api: Api;
  method: string;
  handler: Sym;
}

/**
 * One language's generated code and libraries. Each pattern is tried on a `Name`'s texts, and has the groups `service`
 * and `from`, which is the module or namespace.
 */
export interface Stubs {
  /** The language, as a .proto's options name it. */
  language: string;
  /** The outside packages whose values lead to an address. */
  packages: readonly string[];
  /** A client's type, or what is called to make one. */
  client: RegExp;
  /** The service of a client that a framework generates around the one that `client` describes. */
  wrapped?(name: Name, tracer: Tracer): Api | undefined;
  /** The calls that send a request with no stub, and the fewest arguments that they take. */
  bare?: { names: RegExp; arguments: number };
  /** What an implementation inherits from. */
  base?: RegExp;
  /** The methods of a client that are no method of its service. It is asked only where those are unknown. */
  ownMethods?: RegExp;
  /** What a generator adds to the name of a client's method. */
  affixes?: RegExp;
  /** Whether a method of an implementation is a handler. It is asked only where the service's methods are unknown. */
  isHandler(method: Sym): boolean;
  /** Whether a name that fits a pattern is a stub, though no .proto and no generated code of the tree declares it. */
  isLikely?(from: string): boolean;
  /** The package of a .proto that a module is made of, where the source states that. */
  packageOf?(from: string, reader: Reader): string | undefined;
  /** What a call gives, where `client` does not describe it. */
  result?(name: string, call: Invocation, tracer: Tracer): Traced[] | undefined;
  /** The client that a framework puts in a variable. */
  injected?(variable: Sym, tracer: Tracer): Client[];
  /** The address that the set-up gives to the clients of a service, which are then injected by type. */
  configured?(api: Api, user: Unit, tracer: Tracer): Val | undefined;
  registration?: { names: RegExp; read(name: string, call: Invocation, tracer: Tracer): Registration[] };
  /** The services that a class implements by an annotation's word. */
  marked?(type: Sym, tracer: Tracer): Api[];
  /** The handlers that annotations name one by one. */
  handlers?(tracer: Tracer): Iterable<Handler>;
  /** The calls that put a service's `google.api.http` rules to use. Without the group `service`, those of all. */
  transcoder?: RegExp;
  /** The calls that make a gateway pass a service's `google.api.http` methods on to the address in their third argument. */
  forwarder?: RegExp;
}

export const ofKind = <Kind extends Traced['kind']>(kind: Kind, all: readonly Traced[]): (Traced & { kind: Kind })[] =>
  all.filter((each): each is Traced & { kind: Kind } => each.kind === kind);

/** `get_cart` and `getCart` as a .proto most likely spells them. */
export const pascalCase = (name: string): string => name.replace(/(?:^|_)(\w)/g, (_, letter) => letter.toUpperCase());
