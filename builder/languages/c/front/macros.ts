import { type FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import { type DeclId, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import type { SourceText } from '../../../syntax/syntax.ts';
import type { LiveDirective } from './conditionals.ts';
import { MACRO } from './editor.ts';
import { patternOf, spell } from './token-pasting.ts';
import { type Directive, isWord, type Token } from './tokens.ts';
import { KEYWORDS } from './vocabulary.ts';

/** A `#define`, or with no `decl` an `#undef`. */
interface Change {
  at: number;
  decl: DeclId | undefined;
}

/** `a::b` for a body of `namespace a { namespace b {`. An inline namespace adds nothing to a name. */
function namespaceOpened(body: readonly Token[]): string | undefined {
  if (body.length > 40 || body.some(({ text }) => text === '}')) return undefined;
  const text = body.map((token) => token.text).join(' ');
  const names = [...text.matchAll(/(?<!inline )\bnamespace (\w+(?: :: \w+)*) \{/g)].map((match) => match[1]);
  return names.join('::').replaceAll(' ', '') || undefined;
}

/** Whether a body puts a parameter after `.` or `->`, pastes it, or hands it whole to what may be another macro. */
const takesNames = (params: readonly string[], body: readonly Token[]): boolean =>
  body.some(({ text }, i) => {
    if (!params.includes(text)) return false;
    const [before = '', after = ''] = [body[i - 1]?.text, body[i + 1]?.text];
    const isArgument = before === ',' || (before === '(' && isWord(body[i - 2]?.text));
    return isArgument || after === '##' || /^(?:\.|->|::|##)$/.test(before);
  });

/** A file's own macros. A macro is a node, and a use of it is an edge to that node, never to a function of its name. */
export class Macros {
  private readonly changes = new Map<string, Change[]>();
  /** The macros' bodies. They are read last, since a body may use a macro that is defined after it. */
  private readonly bodies: Parameters<Macros['body']>[] = [];

  constructor(
    private readonly facts: FactsBuilder,
    private readonly source: SourceText,
  ) {}

  read(directives: readonly LiveDirective[]): void {
    for (const directive of directives) {
      const [name] = directive.args;
      if (!name || (directive.name !== 'define' && directive.name !== 'undef')) continue;
      const changes = this.changes.get(name.text) ?? [];
      this.changes.set(name.text, changes);
      const decl = directive.name === 'define' ? this.define(directive, name, changes.at(-1)?.decl) : undefined;
      changes.push({ at: directive.start, decl });
    }
    for (const [name, changes] of this.changes) {
      const last = changes.at(-1)?.decl;
      if (last !== undefined) this.facts.bind(this.facts.top, name, this.facts.ref(last), Space.macro);
    }
    for (const body of this.bodies) this.body(...body);
  }

  /** Records the macros that `#if` and its like test, and those that `#undef` withdraws. */
  readTests(directives: readonly Directive[]): void {
    const { facts, source } = this;
    for (const { name, args, start: at } of directives) {
      if (!/^(?:(?:el)?if(?:n?def)?|undef)$/.test(name)) continue;
      for (const { text, start } of args) {
        if (!isWord(text) || text === 'defined') continue;
        const term = this.withdrawn(text, at) ?? facts.name(NONE, text, Space.macro);
        facts.site('REFERENCES', term, facts.module, source.lineAt(start), start, text);
      }
    }
  }

  /** A name at an offset. Only a macro that the file withdraws is settled here: the linker finds the others. */
  name(scope: ScopeId, name: string, at: number, isCalled: boolean): TermId {
    const changes = this.changes.get(name) ?? [];
    const last = changes.findLast((change) => change.at < at);
    const decl = last?.decl;
    const applies = decl !== undefined && (isCalled || this.facts.decl(decl).kind === 'variable');
    if (applies && decl !== changes.at(-1)?.decl) return this.facts.ref(decl);
    const mayBeMacro = last ? applies : changes[0]?.decl === undefined;
    return this.facts.name(scope, name, Space.value | Space.type | (mayBeMacro ? Space.macro : 0));
  }

  /** The name that `LOCAL(open)` writes, where this file defines the macro. */
  spell(wrapped: string): string {
    return spell(wrapped, (macro) =>
      (this.changes.get(macro) ?? []).flatMap(({ decl }) =>
        decl === undefined ? [] : [this.facts.decl(decl).extra?.pattern],
      ),
    );
  }

  /** A macro that the file withdraws, as a body at an offset sees it: the one that stands there, or else the next. */
  private withdrawn(name: string, at: number): TermId | undefined {
    const changes = this.changes.get(name) ?? [];
    const decl = changes.findLast((change) => change.at < at)?.decl ?? changes.find((change) => change.at > at)?.decl;
    return decl === undefined || decl === changes.at(-1)?.decl ? undefined : this.facts.ref(decl);
  }

  /** Declares a `#define`. Of those for several builds it returns the first: uses end there, and the rest override it. */
  private define(
    { args, start, end, varies, yields }: LiveDirective,
    name: Token,
    earlier: DeclId | undefined,
  ): DeclId {
    const takes = args[1]?.text === '(' && args[1].start === name.start + name.text.length;
    const bodyAt = takes ? args.findIndex(({ text }) => text === ')') + 1 : 1;
    const line = this.source.lineAt(name.start);
    const head = this.source.text.slice(start, takes ? (args[bodyAt]?.start ?? end) : end);
    const params = args.slice(1, bodyAt).flatMap(({ text }) => (isWord(text) ? text : []));
    for (const param of args.slice(1, bodyAt)) if (isWord(param.text)) this.facts.local(param.start);
    const body = args.slice(bodyAt);
    const [pattern, opens] = [takes ? patternOf(params, body) : undefined, namespaceOpened(body)];
    const id = this.facts.declare({
      kind: takes ? 'function' : 'variable',
      name: name.text,
      parent: this.facts.module,
      label: 'Macro',
      at: name.start,
      line,
      startLine: line,
      endLine: this.source.lineAt(end - 1),
      signature: signatureOf(head.replace(/\\\r?\n/g, ' ')),
      suffix: '(macro)',
      extra: {
        varies,
        isDefault: yields,
        pattern: pattern || undefined,
        opens,
        variantOf: earlier,
        takesNames: takesNames(params, body),
      },
    });
    // With a definition for each build, it is a macro in all of them.
    if (earlier !== undefined) {
      const first = this.facts.decl(earlier);
      first.extra = { ...first.extra, varies: false, isDefault: yields };
      first.extra.takesNames ||= takesNames(params, body);
      if (first.extra.pattern !== pattern) first.extra.pattern = false;
    }
    this.bodies.push([id, body, new Set(params)]);
    return earlier ?? id;
  }

  /** A body is only tokens, so a plain name is looked up where the macro stands, and a member is left open. */
  private body(owner: DeclId, tokens: readonly Token[], params: ReadonlySet<string>): void {
    const { facts } = this;
    const at = (i: number): string => tokens[i]?.text ?? '';
    tokens.forEach(({ text, start }, i) => {
      const isCalled = at(i + 1) === '(';
      if (params.has(text)) facts.local(start);
      // A name in small letters may be a local where the macro is used, but one in capitals is a constant.
      const isConstant = MACRO.test(text) && at(i - 1) !== '#' && at(i + 1) !== '##';
      const isRead = !params.has(text) && (tokens.length === 1 || isConstant);
      if (!isWord(text) || KEYWORDS.has(text) || !(isCalled || isRead)) return;
      // `void name(` declares it, and the brackets of an attribute hold no calls.
      if (isWord(at(i - 1)) && !/^(?:return|else|do|new|throw)$/.test(at(i - 1))) return;
      if (tokens.slice(Math.max(0, i - 3), i).some((token) => /^__(?:attribute|declspec)/.test(token.text))) return;
      let first = i;
      while (at(first - 1) === '::' && isWord(at(first - 2))) first -= 2;
      const path = tokens.slice(first, i + 1).flatMap((token) => (token.text === '::' ? [] : token.text));
      const isOpen =
        /^(?:\.|->|##)$/.test(at(first - 1)) || at(first - 2) === '>' || path.some((part) => params.has(part));
      // A macro's own name is not expanded again, so there it means the function.
      const space = Space.value | Space.type | (text === facts.decl(owner).name ? 0 : Space.macro);
      const given = params.has(text)
        ? facts.ref(facts.declare({ kind: 'parameter', name: text, parent: owner }))
        : NONE;
      const root =
        (space & Space.macro ? this.withdrawn(path[0] ?? '', start) : undefined) ??
        facts.name(NONE, path[0] ?? '', space);
      const term = isOpen ? given : path.slice(1).reduce((of, part) => facts.member(of, part), root);
      const site = isCalled ? facts.term(['call', term, [facts.term(['spread', NONE])]]) : term;
      facts.site(isCalled ? 'CALLS' : 'REFERENCES', site, owner, this.source.lineAt(start), start, path.join('::'));
    });
  }
}
