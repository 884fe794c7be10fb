// The context that a term is evaluated in: the calls around it, and what the current question assumes.
import { remembered } from '../../src/common/collections.ts';
import type { TermId } from '../facts/facts.ts';
import type { Sym, Unit } from '../link/api.ts';
import type { Invocation } from './invocation.ts';
import type { CallSite } from './program.ts';
import type { Obj, Val } from './values.ts';

/** One activation of a function, or the inside of one object. */
export interface Frame {
  fn?: Sym;
  call?: Invocation;
  self?: Obj;
  /** The environment that the function was made in, which its free variables are read from. */
  outer: Env;
}

export function contains(outer: Sym, inner: Sym): boolean {
  for (let at: Sym | undefined = inner; at; at = at.parent) if (at === outer) return true;
  return false;
}

export function functionAround(symbol: Sym): Sym | undefined {
  let at: Sym | undefined = symbol;
  while (at && at.decl.kind !== 'function') at = at.parent;
  return at;
}

/** What one evaluation takes for granted: which call runs a function, and which iteration a loop is in. */
export class World {
  readonly root: Env = new Env(this);
  readonly assumed: Env[] = [];
  readonly iterations = new Map<string, number>();
  /** The one object that stands for all instances of a type whose construction is not known. */
  readonly instances = new Map<Sym, Obj>();
  /** The call that is being read. */
  site: CallSite | undefined;

  constructor(
    /** If set, no iteration of a loop is assumed, even where the loop has only one. */
    readonly blind = false,
  ) {}
}

/** A frame, with the values that have been worked out in it. */
export class Env {
  readonly variables = new Map<Sym, Val>();
  private readonly terms = new Map<Unit, Map<TermId, Val>>();
  /** How many calls deep this environment is. */
  readonly depth: number;

  constructor(
    readonly world: World,
    readonly frame?: Frame,
  ) {
    this.depth = frame?.call ? frame.call.env.depth + 1 : 0;
  }

  memo(unit: Unit): Map<TermId, Val> {
    return remembered(this.terms, unit, () => new Map());
  }

  forget(): void {
    this.terms.clear();
    this.variables.clear();
  }

  /** The nearest activation that passes a test: around this place, or else among those assumed. */
  find(test: (frame: Frame) => boolean): Env | undefined {
    for (const start of [this, ...this.world.assumed]) {
      for (let env = start; env.frame; env = env.frame.outer) if (test(env.frame)) return env;
    }
    return undefined;
  }

  /** The environment that a declaration's value is evaluated in. */
  home(symbol: Sym): Env {
    return this.find(({ fn }) => fn !== undefined && contains(fn, symbol)) ?? this.world.root;
  }
}
