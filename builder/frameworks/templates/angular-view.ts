// Walks one Angular template, as Angular's own parser gives it. A name is a template variable or else a member of the
// component; a tag, an attribute or a pipe is one of those that the component can see.
import * as ng from '@angular/compiler';
import { instanceOf, mapOptions, NOTHING, operate, type Sym, UNTYPED, unionOf, type Value } from '../../link/api.ts';
import type { Declarable, Declarables } from './angular-scope.ts';
import type { Context, Template } from './template.ts';

type Tag = ng.TmplAstElement | ng.TmplAstTemplate;
type Access = 'CALLS' | 'REFERENCES' | 'WRITES';

export class View extends ng.TmplAstRecursiveVisitor {
  private context: Context = new Map();
  private readonly self: Value;
  private readonly selectors = new ng.SelectorMatcher<Declarable>();
  private readonly pipes = new Map<string | undefined, Sym>();

  constructor(
    private readonly template: Template,
    private readonly declarables: Declarables,
    component: Declarable,
  ) {
    super();
    this.self = template.linker.types.generic(component.symbol);
    for (const each of declarables.visibleTo(component)) {
      const selector = declarables.text(each, 'selector');
      if (selector) this.selectors.addSelectables(ng.CssSelector.parse(selector), each);
      if (each.kind === 'Pipe') this.pipes.set(declarables.text(each, 'name'), each.symbol);
    }
  }

  /** Reads nodes in a scope of their own. A reference such as `#form` is visible all through it. */
  block(nodes: ng.TmplAstNode[], variables: [ng.TmplAstVariable, Value][] = [], first?: ng.AST): void {
    const outer = this.context;
    this.context = new Map(outer);
    for (const [{ name }, value] of variables) this.context.set(name, value);
    this.declareReferences(nodes);
    if (first) this.value(first);
    ng.tmplAstVisitAll(this, nodes);
    this.context = outer;
  }

  override visitElement(element: ng.TmplAstElement): void {
    this.tag(element, [...element.attributes, ...element.inputs], element.outputs);
    ng.tmplAstVisitAll(this, element.children);
  }

  override visitTemplate(node: ng.TmplAstTemplate): void {
    // For `<p *ngIf>` the parser repeats the element's own bindings on the template around it.
    const given = node.templateAttrs.length
      ? this.tag(node, node.templateAttrs, [])
      : this.tag(node, [...node.attributes, ...node.inputs], node.outputs);
    const heldBy = ({ value }: ng.TmplAstVariable): Value => {
      const [list, isImplicit] = [given.get('ngForOf'), value === '' || value === '$implicit'];
      if (list && isImplicit) return this.template.elementOf(list);
      return (isImplicit || value === 'ngIf' ? given.get('ngIf') : undefined) ?? UNTYPED;
    };
    this.block(
      node.children,
      node.variables.map((variable) => [variable, heldBy(variable)]),
    );
  }

  override visitIfBlockBranch({ expression, expressionAlias, children }: ng.TmplAstIfBlockBranch): void {
    const value = expression ? this.value(expression) : UNTYPED;
    this.block(children, expressionAlias ? [[expressionAlias, value]] : []);
  }

  override visitForLoopBlock(loop: ng.TmplAstForLoopBlock): void {
    const item = this.template.elementOf(this.value(loop.expression));
    const counters = loop.contextVariables.map((variable): [ng.TmplAstVariable, Value] => [variable, UNTYPED]);
    this.block(loop.children, [[loop.item, item], ...counters], loop.trackBy ?? undefined);
    this.block(loop.empty?.children ?? []);
  }

  override visitSwitchBlock({ expression, groups }: ng.TmplAstSwitchBlock): void {
    this.value(expression);
    for (const { cases, children } of groups) {
      for (const each of cases) if (each.expression) this.value(each.expression);
      this.block(children);
    }
  }

  override visitDeferredBlock(block: ng.TmplAstDeferredBlock): void {
    for (const { when } of [block.triggers, block.prefetchTriggers, block.hydrateTriggers])
      if (when) this.value(when.value);
    for (const part of [block, block.placeholder, block.loading, block.error]) this.block(part?.children ?? []);
  }

  override visitLetDeclaration({ name, value }: ng.TmplAstLetDeclaration): void {
    this.context.set(name, this.value(value));
  }

  override visitBoundText({ value }: ng.TmplAstBoundText): void {
    this.value(value);
  }

  override visitIcu({ vars, placeholders }: ng.TmplAstIcu): void {
    ng.tmplAstVisitAll(this, [...Object.values(vars), ...Object.values(placeholders)]);
  }

  private declareReferences(nodes: readonly ng.TmplAstNode[]): void {
    for (const node of nodes) {
      if (node instanceof ng.TmplAstContent) this.declareReferences(node.children);
      if (!(node instanceof ng.TmplAstElement || node instanceof ng.TmplAstTemplate)) continue;
      for (const { name, value } of node.references) {
        const named = this.matching(node).find((each) =>
          value ? this.declarables.text(each, 'exportAs') === value : each.kind === 'Component',
        );
        this.context.set(name, named ? instanceOf(named.symbol) : UNTYPED);
      }
      if (node instanceof ng.TmplAstElement) this.declareReferences(node.children);
    }
  }

  private matching(node: Tag): Declarable[] {
    const found = new Set<Declarable>();
    this.selectors.match(ng.createCssSelectorFromNode(node), (_, each) => found.add(each));
    return [...found];
  }

  /** Reads a start tag, and returns the value of each of its bindings. */
  private tag(
    node: Tag,
    attributes: (ng.TmplAstTextAttribute | ng.TmplAstBoundAttribute)[],
    events: ng.TmplAstBoundEvent[],
  ): Context {
    const { template, declarables } = this;
    const offsetOf = ({ name, keySpan, sourceSpan }: (typeof attributes)[0] | (typeof events)[0]): number => {
      const { start, end } = keySpan ?? sourceSpan;
      return start.offset + Math.max(0, template.text.slice(start.offset, end.offset).indexOf(name));
    };
    const properties = attributes.filter(
      (each) => !('type' in each) || each.type === ng.BindingType.Property || each.type === ng.BindingType.TwoWay,
    );
    for (const each of this.matching(node)) {
      const selected = new Set(declarables.text(each, 'selector')?.match(/(?<=\[)[^\]=]+/g));
      const attribute = [...properties, ...events].find(({ name }) => selected.has(name));
      const name = attribute?.name ?? ('name' in node ? node.name : 'ng-template');
      template.registered(
        'CALLS',
        name,
        attribute ? offsetOf(attribute) : node.sourceSpan.start.offset + 1,
        each.symbol,
      );
      const { inputs, outputs } = declarables.bindable(each.symbol);
      for (const [kind, members, written] of [
        ['WRITES', inputs, properties],
        ['REFERENCES', outputs, events],
      ] as const) {
        for (const binding of written) {
          const member = members.get(binding.name);
          if (member) template.registered(kind, binding.name, offsetOf(binding), member);
        }
      }
    }
    for (const { handler, type } of events)
      this.value(handler, type === ng.ParsedEventType.TwoWay ? 'WRITES' : undefined);
    return new Map(
      attributes.map(({ name, value }) => [name, typeof value === 'string' ? UNTYPED : this.value(value)]),
    );
  }

  /** Records the uses in an expression, and returns its value. `access` says what is done to its last name. */
  value(node: ng.AST, access: Access = 'REFERENCES'): Value {
    const { template } = this;
    if (node instanceof ng.ASTWithSource) return this.value(node.ast, access);
    if (node instanceof ng.NonNullAssert || node instanceof ng.ParenthesizedExpression)
      return this.value(node.expression, access);
    if (node instanceof ng.ThisReceiver) return this.self;
    if (node instanceof ng.PropertyRead || node instanceof ng.SafePropertyRead) return this.property(node, access);
    if (node instanceof ng.BindingPipe) return this.pipe(node);
    if (node instanceof ng.Call || node instanceof ng.SafeCall) {
      for (const argument of node.args) this.value(argument);
      return this.value(node.receiver, 'CALLS');
    }
    if (access === 'CALLS') return template.resultOf(this.value(node));
    if (node instanceof ng.KeyedRead || node instanceof ng.SafeKeyedRead)
      return operate('index', [this.value(node.receiver), this.value(node.key)], undefined, template.unit);
    if (node instanceof ng.LiteralPrimitive) return node.value === null || node.value === undefined ? NOTHING : UNTYPED;
    if (node instanceof ng.LiteralArray && node.expressions.length === 0) return NOTHING;
    if (node instanceof ng.Binary && !(node instanceof ng.Unary)) {
      const left = this.value(node.left, ng.Binary.isAssignmentOperation(node.operation) ? 'WRITES' : undefined);
      const right = this.value(node.right);
      if (node.operation === '&&') return right;
      return node.operation === '??' || node.operation === '||' ? unionOf([left, right]) : UNTYPED;
    }
    const outer = this.context;
    if (node instanceof ng.ArrowFunction)
      this.context = new Map([...outer, ...node.parameters.map(({ name }): [string, Value] => [name, UNTYPED])]);
    const parts = new ng.RecursiveAstVisitor();
    parts.visit = (part) => this.value(part);
    node.visit(parts);
    this.context = outer;
    return UNTYPED;
  }

  private property({ receiver, name, nameSpan }: ng.PropertyRead | ng.SafePropertyRead, access: Access): Value {
    const { template } = this;
    const isBare = receiver instanceof ng.ImplicitReceiver && !(receiver instanceof ng.ThisReceiver);
    const own = isBare && (this.context.get(name) ?? (name === '$event' || name === '$any' ? UNTYPED : undefined));
    if (!own)
      return template.use(access, name, nameSpan.start, template.find(isBare ? this.self : this.value(receiver), name));
    return access === 'CALLS' ? template.resultOf(own) : own;
  }

  private pipe({ exp, args, name, nameSpan }: ng.BindingPipe): Value {
    const input = this.value(exp);
    for (const argument of args) this.value(argument);
    const pipe = this.pipes.get(name);
    if (pipe) {
      this.template.registered('REFERENCES', name, nameSpan.start, pipe);
      return this.template.use('CALLS', name, nameSpan.start, this.template.find(instanceOf(pipe), 'transform'));
    }
    if (name !== 'async') return name === 'slice' ? input : UNTYPED;
    return mapOptions(input, (source) => {
      const isOutside = source.kind === 'external' || (source.kind === 'instance' && source.symbol.unit.library);
      return (isOutside && source.args?.[0]) || UNTYPED;
    });
  }
}
