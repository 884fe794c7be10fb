import { append, remembered } from '../../src/common/collections.ts';
import { Condition } from '../facts/conditions.ts';
import { NONE, type TermId } from '../facts/facts.ts';
import type { Sym, Unit } from '../link/api.ts';
import { functionAround } from './env.ts';
import { mayBeVariable, type Program } from './program.ts';

const MAX_DEPTH = 12;

/** The offsets of the code that always runs after an assignment. */
interface Stretch {
  start: number;
  end: number;
}

/** The stretches of a file, by the term that is assigned. Equal strings share a term, so one value may have several. */
type Stretches = Map<TermId, Stretch[]>;

function stretchesIn({ facts: { terms } }: Unit): Stretches {
  const stretches: Stretches = new Map();
  for (const term of terms) {
    if (term[0] !== 'op' || term[1] !== Condition.assigned) continue;
    const [start = 0, end = 0] = (term[3] ?? '').split(' ').map(Number);
    append(stretches, term[2][0] ?? NONE, { start, end });
  }
  return stretches;
}

/**
 * A variable that is assigned several times holds a different value at each call that uses it:
 *
 *     g := app.Group("/v1");  g.GET("/a", a)
 *     g = app.Group("/v2");   g.GET("/b", b)
 *
 * This tells them apart where the variable's own function makes every assignment, and none extends a string.
 */
export class Reaching {
  private readonly stretches = new Map<Unit, Stretches>();

  constructor(private readonly program: Program) {}

  /** The values that the variable `name` may hold at `call`. Undefined where it may hold any that it is given. */
  at(unit: Unit, name: TermId, call: TermId): TermId[] | undefined {
    const { program } = this;
    const kind = unit.facts.terms[name]?.[0];
    const denoted = kind === 'name' || kind === 'decl' ? program.linker.denote(unit, name) : undefined;
    const variable = denoted?.kind === 'variable' ? denoted.symbol : undefined;
    if (variable?.unit !== unit || variable.decl.kind !== 'variable' || variable.parent?.decl.kind === 'type')
      return undefined;
    const assignments = program.assignmentsOf(variable);
    if (assignments.length < 2 || assignments.some(({ adds }) => adds)) return undefined;
    const site = program.siteOf(unit, call);
    if (!site || !this.isBeside(variable, call)) return undefined;
    const [, , , , use] = site;
    const stretches = remembered(this.stretches, unit, () => stretchesIn(unit));
    let held: TermId[] = [];
    for (const [i, { value }] of assignments.entries()) {
      // The first value comes before every use.
      const [stretch, other] = i === 0 ? [{ start: 0, end: 0 }] : (stretches.get(value) ?? []);
      if (!stretch || other || !this.isBeside(variable, value) || this.isBuiltFrom(variable, value)) return undefined;
      // An assignment that has always run hides those before it. One in a branch may not have run.
      if (stretch.start <= use) held = use < stretch.end ? [value] : [...held, value];
    }
    return held;
  }

  /** Whether a term lies in the variable's own function. Other code runs at a time that its position does not tell. */
  private isBeside(variable: Sym, id: TermId): boolean {
    const [, , owner] = this.program.siteOf(variable.unit, id) ?? [];
    const home = functionAround(variable);
    // Only calls record their function, and any function may assign to a global.
    return owner === undefined ? home !== undefined : functionAround(variable.unit.symbol(owner)) === home;
  }

  private isBuiltFrom(variable: Sym, id: TermId, depth = 0): boolean {
    const term = variable.unit.facts.terms[id];
    if (term?.[0] === 'name' || term?.[0] === 'decl')
      return mayBeVariable(this.program.linker.denote(variable.unit, id), variable);
    const parts = term?.[0] === 'op' ? term[2] : term?.[0] === 'template' || term?.[0] === 'union' ? term[1] : [];
    return depth > MAX_DEPTH || parts.some((part) => this.isBuiltFrom(variable, part, depth + 1));
  }
}
