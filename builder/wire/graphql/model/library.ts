// What a GraphQL server or client finds in code: the resolvers of top-level fields, and operations that are sent.
import type { Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Library, SourceLine } from '../../reading/protocol.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';

export const ROOTS = ['Query', 'Mutation', 'Subscription'] as const;
export type Root = (typeof ROOTS)[number];

export const rootNamed = (name: string | undefined): Root | undefined => ROOTS.find((root) => root === name);

export interface Resolver {
  /** Absent where only the schema says which type has the field. */
  root: Root | undefined;
  /** Absent where the source does not state the field's name. */
  field: string | undefined;
  /** The name was worked out from the handler's, so the schema's own spelling of it counts if there is one. */
  derived?: boolean;
  handler: Sym;
  at: SourceLine;
}

export interface Operation {
  /** The text of the document. */
  document: Val;
  /** The URL that it is sent to. Absent, it goes where the clients of its project go. */
  url?: Val;
  /** The call may as well send something else, so it counts only if the document is read. */
  uncertain?: boolean;
  /** The call reads or writes a client's cache, and sends nothing. */
  local?: boolean;
  at?: SourceLine;
}

export interface GraphqlLibrary extends Library<Operation> {
  resolvers?(reader: Reader): Iterable<Resolver>;
  /** The names of the calls that make a client or give it its URL. */
  makers?: readonly string[];
}

export const resolver = (
  root: Root | undefined,
  field: string | undefined,
  handler: Sym,
  at = declaredAt(handler),
): Resolver => ({ root, field, handler, at });

/** `user_by_id` and `UserById` as `userById`. */
export const camelCased = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])_+([a-z\d])/gi, (_, letter) => letter.toUpperCase())
    .replace(/^[A-Z]+?(?=[A-Z][a-z]|[^A-Z]|$)/, (head) => head.toLowerCase());

/** A resolver whose field has the stated name, or else one that is made from the handler's. */
export const conventional = (root: Root, stated: string | undefined, name: string, handler: Sym): Resolver =>
  stated ? resolver(root, stated, handler) : { ...resolver(root, camelCased(name), handler), derived: true };
