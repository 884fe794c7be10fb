// Adds to a PHP file's facts what frameworks read and the language does not: Doctrine's annotations, which become the
// attributes that replaced them, and the variables that `compact('a')` names.
import { NONE, type TermId } from '../../facts/facts.ts';
import { docblockOf } from '../../languages/php/front/docblocks.ts';
import { classTerm } from '../../languages/php/front/names.ts';
import type { Place, Reader } from '../../languages/php/front/place.ts';
import { stringValue } from '../../languages/php/front/strings.ts';
import { Sought } from '../../languages/php/front/vocabulary.ts';
import { partsOf } from '../../syntax/place.ts';
import type { Syntax } from '../../syntax/syntax.ts';

const TOKEN = /"(?:""|[^"])*"|[\w\\]+(?:::\w+)?|\S/g;
const MAX_NESTING = 8;

/** The terms of an annotation's arguments, given the text after its opening bracket. */
function argumentsIn(text: string, at: Place): TermId[] {
  const { b } = at.file;
  const tokens = text.match(TOKEN) ?? [];
  let next = 0;
  const unquoted = (token: string): string => token.replace(/^"|"$/g, '').replaceAll('""', '"');

  function value(depth: number): TermId {
    const token = tokens[next++] ?? '';
    if (token.startsWith('"')) return b.string(unquoted(token));
    if (token === '{' || token === '(') {
      const items = depth < MAX_NESTING ? list(depth + 1) : [];
      return b.term([items.some((id) => b.facts.terms[id]?.[0] === 'named') ? 'object' : 'tuple', items]);
    }
    const [type = '', constant] = token.split('::');
    if (!constant) return NONE;
    return constant === 'class' ? classTerm(type, at) : b.member(classTerm(type, at), constant, Sought.constant);
  }

  function list(depth: number): TermId[] {
    const items: TermId[] = [];
    for (let token = tokens[next]; token !== undefined && token !== ')' && token !== '}'; token = tokens[next]) {
      if (token === ',') next++;
      else if (tokens[next + 1] === '=' || tokens[next + 1] === ':') {
        next += 2;
        items.push(b.term(['named', unquoted(token), value(depth)]));
      } else items.push(value(depth));
    }
    next++;
    return items;
  }

  return list(0);
}

/** Only a tag whose name the file imports is an annotation. */
function annotationsOn(node: Syntax, at: Place): TermId[] {
  return docblockOf(node).tags.flatMap(({ name, text }) => {
    const [, more, rest] = /^([\w\\]*)\s*\((.*)/s.exec(text) ?? [];
    if (rest === undefined || !at.names.class.has(name.toLowerCase())) return [];
    return at.file.b.term(['call', classTerm(name + more, at), argumentsIn(rest, at)]);
  });
}

export const read: Reader = {
  class(node, at) {
    const { decls } = at.file.b.facts;
    const methods = partsOf(node.field('body')).filter(({ type }) => type === 'method_declaration');
    for (const each of [node, ...methods]) {
      const found = annotationsOn(each, at);
      const start = each.field('name')?.start;
      const decl = found.length && start !== undefined ? decls.findLast((one) => one.at === start) : undefined;
      if (decl) decl.decorators = [...(decl.decorators ?? []), ...found];
    }
  },
  /** The array that `compact` makes is kept as one more argument of its call. */
  call(node, id, args, { file: { b }, variables }) {
    const term = b.facts.terms[id];
    if (term?.[0] !== 'call' || !/^\\?compact$/.test(node.field('function')?.text ?? '')) return;
    const names = args.flatMap((arg) => stringValue(arg) ?? []);
    term[2].push(b.term(['object', names.map((name) => b.term(['named', name, variables.get(`$${name}`) ?? NONE]))]));
  },
};
