// Turns a C# file into facts.
import { FactsBuilder } from '../../../facts/builder.ts';
import { type FileFacts, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { readConditions } from '../../../syntax/conditions.ts';
import { partsOf } from '../../../syntax/place.ts';
import { loadParser, type Parsed, type Syntax } from '../../../syntax/syntax.ts';
import { Descent } from '../../../syntax/walk.ts';
import { type Flattened, usualBranches } from './branches.ts';
import { declareType, TYPE_LABELS } from './classes.ts';
import { expression } from './expressions.ts';
import { itemsOf, type Place } from './place.ts';
import { block } from './statements.ts';
import { lastNameOf, typeArguments, typeName } from './types.ts';

const NAME = /^identifier$|_name$/;

/** Reads a file's namespaces. Each has two scopes: its members, and outside them its `using` directives. */
class Namespaces {
  /** The scope of the file's `global using` directives, which the whole project looks in. */
  readonly shared: ScopeId;

  constructor(private readonly b: FactsBuilder) {
    this.shared = b.scope(NONE);
  }

  read(items: readonly Syntax[], segments: readonly string[], outer: Place, outermost = outer.scope): TermId {
    const { b } = this;
    const at = { ...outer };
    let usings = outermost;
    for (const segment of segments) {
      at.namespace = at.namespace ? `${at.namespace}.${segment}` : segment;
      usings = b.scope(at.scope);
      at.scope = b.scope(usings);
      b.open(at.scope, b.import(`${at.namespace}.`));
    }
    // Directives do not see each other.
    const beside = b.scope(b.facts.scopes[usings]?.parent ?? NONE);
    b.open(beside, b.import(`${at.namespace}.`));
    const statements: Syntax[] = [];
    for (const [i, node] of items.entries()) {
      const name = (): string[] => node.field('name')?.text.split(/\s*\.\s*/, 32) ?? [];
      if (node.type.endsWith('namespace_declaration')) this.explain(node.field('name'));
      if (node.type === 'using_directive')
        this.using(node, node.hasToken('global') ? this.shared : usings, { ...at, scope: beside });
      else if (node.type === 'global_statement') statements.push(...partsOf(node));
      // Under an `#if`, a top-level statement stands bare.
      else if (node.type.endsWith('_statement')) statements.push(node);
      else if (TYPE_LABELS[node.type]) declareType(node, NONE, at);
      else if (node.type === 'namespace_declaration')
        at.file.descent.into((body, place) => this.read(itemsOf(body), name(), place), node.field('body'), at);
      else if (node.type !== 'file_scoped_namespace_declaration') expression(node, at);
      else if (!at.namespace) return this.read(items.slice(i + 1), name(), at);
    }
    block(statements, at);
    return NONE;
  }

  /** A namespace or an alias is no node, so the words of its name use none. */
  private explain(name: Syntax | undefined): void {
    if (name) for (const { index } of name.text.matchAll(/[\p{L}\p{N}_]+/gu)) this.b.local(name.start + index);
  }

  private using(node: Syntax, into: ScopeId, at: Place): void {
    const [alias, written] = [node.field('name'), partsOf(node).at(-1)];
    if (!written) return;
    const isAlias = alias !== undefined && alias !== written;
    const kind = node.hasToken('static') ? 'IMPORTS' : isAlias && NAME.test(written.type) ? 'USES_TYPE' : undefined;
    const source = typeName(written, at, kind);
    if (kind) typeArguments(lastNameOf(written), at);
    if (isAlias || !kind) this.explain(alias ?? written);
    if (isAlias) this.b.bind(into, alias.text, source, Space.type);
    else this.b.open(into, node.hasToken('static') ? source : this.b.term(['op', 'using', [source]]));
  }
}

function factsOf(text: string, { root, error }: Parsed): FileFacts {
  const b = new FactsBuilder(text);
  const namespaces = new Namespaces(b);
  const usings = b.scope(NONE);
  Object.assign(b.facts.scopes[b.top] ?? {}, { parent: usings });
  b.open(b.top, b.import('.'));
  b.decl(b.module).extra = { shared: namespaces.shared, sharesInternals: /\bInternalsVisibleTo/.test(text) };
  const at: Place = { file: { b, text, descent: new Descent(b) }, scope: b.top, owner: b.module, namespace: '' };
  namespaces.read(itemsOf(root), [], at, usings);
  at.file.descent.finish();
  readConditions(root, b);
  return { ...b.facts, partial: error };
}

/** Words that are keywords only in some places, where they stand as names. */
const NAMES = /(?<![\w@])(?:async|await|partial|required|record|scoped|extension)(?=\s{0,80}[,);.=?:&|\]}])/g;

/** The text without the valid C# that the grammar refuses, and with every offset as it was. */
const respelled = (text: string): string =>
  text
    .replace(NAMES, (word) => `_${word.slice(1)}`)
    .replace(/\ballows +ref +struct\b/g, (words) => 'notnull'.padEnd(words.length));

/**
 * The grammar reads `a == b?.M()` as `(a == b)?.M()`, and likewise after a cast or an `await`. It reads `b!.M()` rightly,
 * so that is what it is given. The tree still has the text as it was written.
 */
const NULL_DOT = /\?(?=\s{0,80}\.[^\d.])/g;
const NULL_INDEX = /\?(?=\[[^\],])(?<=[\w)\]]\?)(?<!\b(?:new|stackalloc) [\w.<>, ]{1,80}\?)/g;

export async function loadFrontEnd(): Promise<FrontEnd> {
  const parse = await loadParser('c_sharp');
  return (text) => {
    const dotted = text.replace(NULL_DOT, '!');
    const indexed = dotted.replace(NULL_INDEX, '!');
    let parsed = parse(indexed, text);
    if (!parsed.error) return factsOf(text, parsed);
    // The grammar also refuses an `#if` in the middle of a declaration or an expression.
    const plain = respelled(dotted);
    const attempts: Flattened[] = [{ text: plain }, usualBranches(plain, false), usualBranches(plain, true)];
    for (const [i, { text: simpler, lostLine }] of attempts.entries()) {
      if (simpler === (attempts[i - 1]?.text ?? indexed)) continue;
      const { root, error } = parse(simpler, text);
      const lost = lostLine ? `a branch of an #if is not read, at line ${lostLine}` : undefined;
      if (!error) return factsOf(text, { root, error: lost });
      if (i < 2) parsed = { root, error };
    }
    return factsOf(text, parsed);
  };
}
