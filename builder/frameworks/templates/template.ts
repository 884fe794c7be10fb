// What all engines share: a template under reading, which looks names up by the rules of the language that renders it.
import { remembered } from '../../../src/common/collections.ts';
import { Space } from '../../facts/facts.ts';
import {
  EXTERNAL_RESULT,
  isGuess,
  type Linker,
  LOCAL_VALUE,
  mapOptions,
  NO_MEMBER,
  namedTarget,
  operate,
  optionsOf,
  type Sym,
  same,
  symbolTarget,
  type TemplateUse,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../link/api.ts';
import { SourceText } from '../../syntax/syntax.ts';

/** The names that a template can use at one place, with what each holds. */
export type Context = Map<string, Value>;

/** A template that more contexts reach is read with the first ones alone, which also ends a circle of includes. */
const MAX_READINGS = 40;

/** The contexts that each template has been read with. */
export class Readings {
  private readonly known = new Map<string, Context[]>();

  has(template: string): boolean {
    return this.known.has(template);
  }

  /** Notes a reading, unless it could find nothing that an earlier one did not. */
  isNew(template: string, context: Context): boolean {
    const earlier = remembered(this.known, template, () => []);
    const covers = (other: Context): boolean =>
      [...context].every(([name, value]) => {
        const held = other.get(name);
        return held && value.kind !== 'external' ? same(value, held) : value === held;
      });
    return earlier.length < MAX_READINGS && !earlier.some(covers) && earlier.push(context) > 0;
  }
}

export class Template {
  private readonly source: SourceText;

  constructor(
    readonly linker: Linker,
    /** A file of the language whose rules find members. */
    readonly unit: Unit,
    /** The template's path, or the declaration that holds it. */
    readonly from: Sym | string,
    readonly text: string,
    private readonly uses: TemplateUse[],
  ) {
    this.source = new SourceText(text);
  }

  add(kind: TemplateUse['kind'], name: string, at: number, to: TemplateUse['to']): void {
    const line = this.source.lineAt(at);
    this.uses.push({ kind, from: this.from, to, line, name, at: this.text.startsWith(name, at) ? at : undefined });
  }

  /** Records a use of a declaration that was registered under a name, as a filter is. */
  registered(kind: TemplateUse['kind'], name: string, at: number, symbol: Sym): void {
    this.add(kind, name, at, symbolTarget(this.linker, symbol));
  }

  /** What `of.name` denotes. A member that an outside type is only taken to have is unknown. */
  find(of: Value, name: string, space: number = Space.value | Space.method): Value {
    const found = this.linker.members.find(of, name, space, this.unit) ?? NO_MEMBER;
    return found.kind !== 'unknown' && optionsOf(found).some(isGuess) ? EXTERNAL_RESULT : found;
  }

  /** Records a use of what a name denotes. Returns what it holds or, for a call, what it gives. */
  use(kind: 'CALLS' | 'REFERENCES' | 'WRITES', name: string, at: number, denoted: Value): Value {
    const target = namedTarget(this.linker, denoted);
    // A member that is no node, as of an object with no declared type, may still be some node's namesake at run time.
    if (target !== LOCAL_VALUE || kind === 'CALLS') this.add(kind, name, at, target);
    const held = this.linker.settle(denoted);
    return kind === 'CALLS' ? this.resultOf(held) : held;
  }

  resultOf(callee: Value): Value {
    const { calls } = this.linker;
    return mapOptions(callee, (option) => {
      const results = calls.asFunction(option)?.options.map((each) => calls.returnOf(each));
      return results?.length ? unionOf(results) : UNTYPED;
    });
  }

  elementOf(collection: Value): Value {
    return operate('element', [collection], undefined, this.unit);
  }
}
