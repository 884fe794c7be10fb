// What a protocol provides so that its endpoints are found. `../index.ts` lists the protocols.
import type { Endpoint } from '../../../src/format/endpoint.ts';
import type { Flow } from '../../flow/flow.ts';
import type { Invocation } from '../../flow/invocation.ts';
import type { LibraryMeanings } from '../../flow/libraries.ts';
import type { Chain, Step } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import type { Functions } from '../libraries/functions.ts';
import type { Reader } from './reader.ts';

/** A line within a declaration. */
export interface SourceLine {
  owner: Sym;
  line: number;
}

/** A finding with its line. One that states no line of its own lies at the call that was read. */
export type Located<Finding> = Finding & { at: SourceLine };

/** A call on something that came from one of a library's packages. */
export interface Use extends Chain {
  name: string;
  call: Invocation;
  /** The steps before this call. */
  before: readonly Step[];
}

/** A framework or client of some protocol, and how to turn its calls into that protocol's findings. */
export interface Library<Finding> {
  /** The prefixes of the library's dotted names, such as `actix_web`. It is read only if the tree uses one. */
  packages: readonly string[];
  /** Names whose use also shows that a tree has the library, where no import brings it. */
  globals?: readonly string[];
  /** The names of the methods whose calls are passed to `use`. Every call of a bare name is passed too. */
  names?: readonly string[];
  /** The methods that call their function argument with a value of the library, as `app.register(fn)` does. */
  callbacks?: readonly string[];
  /** The functions that the library finds by itself, as in a folder, each with the type of its first argument. */
  handed?(flow: Flow): Iterable<[fn: Sym, type: string]>;
  /** Set where one instance of a class that extends the library's is as good as another, as a database client is. */
  areAlike?: boolean;
  /** Evaluates calls of the library's helper functions. */
  functions?: Functions;
  /** What a method of a list or a string gives, where the library needs more than is usually followed. */
  method?: LibraryMeanings['method'];
  use?(use: Use, reader: Reader): Iterable<Finding>;
  /** Finds what no call states, such as annotations and file names. Each finding must state its line. */
  scan?(reader: Reader): Iterable<Finding>;
}

/** An endpoint with the declaration that holds it: the handler, or the function that makes the request. */
export type Held = [holder: Sym, endpoint: Endpoint];

export interface Protocol<Known extends Library<unknown> = Library<unknown>> {
  /** The known libraries, by language name. Languages that share one list are read together. */
  libraries: ReadonlyMap<string, readonly Known[]>;
  /** `used` are those libraries of one list that the tree depends on. */
  endpoints(reader: Reader, used: readonly Known[]): Held[];
}

export const isFrom = (origin: string, packages: readonly string[]): boolean =>
  packages.some((name) => origin.startsWith(name) && /^($|[./])/.test(origin.slice(name.length, name.length + 1)));
