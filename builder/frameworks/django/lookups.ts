// The half of Django that reads one file: the keywords and strings that name a model's fields. Each name of a lookup
// such as `pen__keeper__name` gets a site of its own, whose term has the lookup up to that name. Only linking tells
// whether the receiver is Django's, and a site of any other receiver is dropped.
import { NONE, type SiteKind, type TermId } from '../../facts/facts.ts';
import { lastName } from '../../languages/python/front/calls.ts';
import { stringValue } from '../../languages/python/front/strings.ts';
import type { Reader, Walk } from '../../languages/python/front/walk.ts';
import type { Syntax } from '../../syntax/syntax.ts';
import { words } from '../../syntax/words.ts';

const TAKES_LOOKUPS = /^(?:filter|exclude|a?get|a?(?:get|update)_or_create|get_(?:object|list)_or_404)$/;
const TAKES_NAMES = words(`order_by values values_list only defer distinct select_related prefetch_related latest
  earliest dates datetimes bulk_update`);
const TAKES_EXPRESSIONS = words('annotate alias aggregate update');
const EXPRESSION = /^django\.db\.models\.(?:\w+\.)*[A-Z]\w*$/;
/** The expressions whose first argument names a field. */
const NAMES_FIELD = /\.(?:F|Count|Sum|Avg|Min|Max|Lower|Upper|Length|Coalesce|Cast|Prefetch|(?:Trunc|Extract)\w*)$/;
const TAKES_CONDITIONS = /\.(?:Q|When)$/;
const RELATION = /^(?:ForeignKey|OneToOneField|ManyToManyField)$/;
const WITHIN_ARGUMENT = words(`argument_list keyword_argument binary_operator unary_operator parenthesized_expression
  conditional_expression`);
/** The options of a model, a form, a serializer, a view or an admin class that list a model's fields. */
const LISTS_FIELDS = words(`fields exclude ordering unique_together get_latest_by read_only_fields readonly_fields
  list_display list_display_links list_filter list_editable list_select_related search_fields raw_id_fields
  autocomplete_fields filter_horizontal date_hierarchy ordering_fields filterset_fields`);

/** The strings of a literal, however its lists and tuples are nested. Of a dictionary, they are the keys. */
function stringsIn(literal: Syntax | undefined): Syntax[] {
  const nodes = literal ? [literal] : [];
  for (const node of nodes) {
    if (/^(?:list|tuple|set|expression_list|dictionary)$/.test(node.type))
      for (const child of node.children) nodes.push(child);
    else if (node.type === 'pair' && node.children[0]) nodes.push(node.children[0]);
  }
  return nodes.flatMap((node) => (stringValue(node) && node.child('string_content')) || []);
}

/** Records each name of a lookup. A sign before it, as in `-created`, is not part of it. */
function lookup(walk: Walk, kind: SiteKind, holder: TermId, node: Syntax): void {
  const [, sign = '', path] = /^([-^=@]?)(\w{1,200})$/.exec(node.text) ?? [];
  let start = 0;
  for (const name of path?.split('__') ?? []) {
    // The separator stays in the term of each name but the last, to say that the name is not a word by itself.
    const term = walk.facts.term(['op', 'keyword', [holder], path?.slice(0, start + name.length + 2)]);
    if (name) walk.siteWithin(kind, term, node, sign.length + start, name);
    start += name.length + 2;
  }
}

/** The model or the query that a call's lookups are about. */
function holderOf(head: Syntax, first: Syntax | undefined): TermId {
  return lastName(head).text.endsWith('_or_404') ? (first?.term ?? NONE) : head.term;
}

/** The holder of the query that an expression such as `Q(…)` or `F(…)` is written in. */
function holderAround(walk: Walk, call: Syntax | undefined): TermId {
  for (let node = call?.parent; node; node = node.parent) {
    if (WITHIN_ARGUMENT.has(node.type)) continue;
    const head = node.type === 'call' ? node.field('function') : undefined;
    if (!head) break;
    if (EXPRESSION.test(walk.originOf(head))) continue;
    const name = lastName(head).text;
    const isQuery = TAKES_LOOKUPS.test(name) || TAKES_NAMES.has(name) || TAKES_EXPRESSIONS.has(name);
    return isQuery ? holderOf(head, node.field('arguments')?.children[0]) : NONE;
  }
  return NONE;
}

function keywords(walk: Walk, holder: TermId, args: readonly Syntax[]): true {
  for (const arg of args) {
    const name = arg.type === 'keyword_argument' ? arg.field('name') : undefined;
    if (name) lookup(walk, 'REFERENCES', holder, name);
    if (name?.text.endsWith('defaults'))
      for (const key of stringsIn(arg.field('value'))) lookup(walk, 'WRITES', holder, key);
  }
  return true;
}

const keyword = (args: readonly Syntax[], name: string): Syntax | undefined =>
  args.find((arg) => arg.type === 'keyword_argument' && arg.field('name')?.text === name)?.field('value');

const call: Reader['call'] = (walk, head, args) => {
  const { facts, frame } = walk;
  const name = lastName(head).text;
  if (TAKES_LOOKUPS.test(name)) return keywords(walk, holderOf(head, args[0]), args);
  const names = (holder: TermId, literals: readonly (Syntax | undefined)[]): void => {
    for (const string of literals.flatMap(stringsIn)) lookup(walk, 'REFERENCES', holder, string);
  };
  if (TAKES_NAMES.has(name)) names(head.term, args);
  else if (name === 'save' || name === 'asave')
    names(facts.op('class', head.field('object')?.term ?? NONE), [keyword(args, 'update_fields')]);
  else if (RELATION.test(name) && frame.kind === 'class') {
    for (const string of stringsIn(keyword(args, 'to') ?? args[0])) {
      const term = facts.term(['op', 'keyword', [facts.ref(frame.decl)], `=${string.text}`]);
      walk.siteWithin('REFERENCES', term, string, string.text.lastIndexOf('.') + 1, string.text);
    }
  } else if (/^[A-Z]/.test(name) && EXPRESSION.test(walk.originOf(head))) {
    const origin = walk.originOf(head);
    if (TAKES_CONDITIONS.test(origin)) return keywords(walk, holderAround(walk, head.parent), args);
    if (NAMES_FIELD.test(origin)) names(holderAround(walk, head.parent), [args[0]]);
  }
  return false;
};

/** The model whose fields a class's options list: its `model`, the one it is registered for, or the one it is within. */
function modelOf({ facts, frame }: Walk): TermId | undefined {
  const { name, decorators = [] } = facts.decl(frame.decl);
  const registered = decorators.flatMap((id) => {
    const term = facts.facts.terms[id];
    const callee = term?.[0] === 'call' ? facts.facts.terms[term[1]] : undefined;
    return term?.[0] === 'call' && callee?.[0] === 'member' && callee[2] === 'register' ? term[2].slice(0, 1) : [];
  });
  const outer = name === 'Meta' && frame.parent?.kind === 'class' ? facts.ref(frame.parent.decl) : undefined;
  return frame.flow.get('model') ?? registered[0] ?? outer;
}

const field: Reader['field'] = (walk, name, value) => {
  const model = LISTS_FIELDS.has(name) ? modelOf(walk) : undefined;
  if (model === undefined) return;
  const { facts, frame } = walk;
  // A serializer, a form or an admin class may list a member of its own.
  const owner = (facts.decl(frame.decl).name === 'Meta' && frame.parent) || frame;
  for (const string of stringsIn(value)) {
    if (owner.kind === 'class' && owner.locals.has(string.text))
      walk.site('REFERENCES', facts.member(facts.self(owner.decl), string.text), string, string.text);
    else lookup(walk, 'REFERENCES', model, string);
  }
};

export const read: Reader = { call, field };
