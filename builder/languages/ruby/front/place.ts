// The state of the walk over a Ruby file, and the hook that frameworks have in it.
import type { FactsBuilder } from '../../../facts/builder.ts';
import type { DeclId, ScopeId, TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Descent } from '../../../syntax/walk.ts';

export interface File {
  b: FactsBuilder;
  text: string;
  descent: Descent;
  readers: readonly Reader[];
  /** Reads an expression or a statement, and gives its term. */
  read(node: Syntax | undefined, at: Place): TermId;
  /** The body of each heredoc, by the offset of its opening mark. The grammar puts it after the line. */
  heredocs: ReadonlyMap<number, Syntax>;
  /** The comments that stand alone on their line, by line. */
  comments: ReadonlyMap<number, string>;
  /** Fields and methods by `memberKey`. Of a method that is defined twice, the last so far. */
  members: Map<string, DeclId>;
  /** The terms of the methods that aliases name before this file defines them, by `memberKey`. */
  aliased: Map<string, TermId[]>;
}

/** One side of a class or a module: its instances, or with `isStatic` the class itself. */
export interface Side {
  /** A type, or the file's module for code outside any class. */
  holder: DeclId;
  isStatic: boolean;
}

/** Where `def` puts a method. `private` and `module_function` change it for the methods that follow. */
export interface Body extends Side {
  visibility?: string;
  moduleFunction?: boolean;
}

/** The variables of a method or a class's body at one point. Instance variables that it has assigned are among them. */
export interface Frame {
  values: Map<string, TermId>;
  /** The point cannot be reached, as after a `return`. */
  isDead: boolean;
  /** For each variable that an enclosing loop or block assigns, the options of the unions that stand for it there. */
  carried: Map<string, TermId[][]>;
}

export interface Place {
  file: File;
  /** The class or module that is written around this place, and its scope. Constants are found and declared there. */
  nesting: DeclId;
  scope: ScopeId;
  owner: DeclId;
  body: Body;
  self: TermId;
  /** Where an assignment declares an instance variable. Undefined where `self` is some other object. */
  fields: Side | undefined;
  frame: Frame;
  /** The method around this place. It is undefined in a class's body, where macros such as `attr_reader` apply. */
  method?: DeclId;
  /** The functions that `return` and `next` leave. */
  returns?: DeclId;
  next?: DeclId;
  inBranch?: boolean;
}

/** A call whose receiver has been read, and whose arguments and block have not. */
export interface WrittenCall {
  node: Syntax;
  name: string;
  /** Undefined for a bare call. */
  receiver: Syntax | undefined;
  /** The positional arguments. */
  args: Syntax[];
  /** The values of the keyword arguments. */
  options: ReadonlyMap<string, Syntax>;
  block: Syntax | undefined;
  /**
   * A reader sets an entry to say how the block, or a lambda among the arguments, is read. `onSide` gives the usual
   * entries. With `method`, the block is the body of that method.
   */
  places: Map<Syntax, Partial<Place>>;
  /** A reader sets this to replace the call's value. */
  value?: TermId;
}

/**
 * A hook that sees each call, and may declare what a macro makes: see `members.ts` for the helpers. A function that it
 * returns runs once the arguments are read, when each argument's node has its `term`.
 */
export type Reader = (call: WrittenCall, at: Place) => ((call: TermId) => void) | undefined;

export const newFrame = (): Frame => ({ values: new Map(), isDead: false, carried: new Map() });

export const memberKey = ({ holder, isStatic }: Side, name: string): string => `${holder} ${isStatic} ${name}`;

/** The named children of a node, without the comments and heredocs' bodies that may stand anywhere. */
export const partsOf = (node: Syntax | undefined): Syntax[] =>
  node?.children.filter(({ type }) => type !== 'comment' && type !== 'heredoc_body') ?? [];

/** The term for `self` on one side of a class. */
export function selfOn(b: FactsBuilder, { holder, isStatic }: Side): TermId {
  return isStatic && holder !== b.module ? b.op('class', b.self(holder)) : b.self(holder);
}

/** The place of code that runs with a class, or an instance of it, as `self`. */
export function onSide({ file: { b } }: Place, holder: DeclId, isStatic: boolean): Pick<Place, 'self' | 'fields'> {
  const side = { holder, isStatic: isStatic && holder !== b.module };
  return { self: selfOn(b, side), fields: side };
}

/** The place of code that is part of a class's body. */
export const inBodyOf = (at: Place, holder: DeclId): Partial<Place> => ({
  ...onSide(at, holder, true),
  body: { holder, isStatic: false },
  method: undefined,
  inBranch: false,
});
