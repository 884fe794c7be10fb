import type { Decl } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { type Qualified, templateArguments } from './names.ts';
import type { Place } from './walk.ts';

const PLAIN_PARAMETERS = /^<\s*(?:(?:typename|class)(?:\s*\.\.\.\s*|\s+)\w+\s*[,>]\s*)+$/;
const MAY_FAIL = /\b(?:requires|decltype|typename|enable_if|[A-Z_]{4,}\s*\()|_t\s*<|>\s*::/;

/** What choosing among overloads needs to know of a function template. `head` is the part with its parameters. */
export function templateFacts(node: Syntax, head: Syntax, name: Qualified, place: Place): Decl['extra'] {
  const { walk, template, typeParams } = place;
  if (!template || !typeParams) return undefined;
  if (typeParams.length === 0) return { specialises: templateArguments(name.last.args, place) };
  // The source as written, since a macro that was blanked may well be a constraint.
  const written = (start: number, end: number): string => walk.source.text.slice(start, Math.min(end, start + 2000));
  const body = node.child('field_initializer_list') ?? node.field('body');
  const signature = written(template.end, body?.start ?? node.end);
  const mentioned = new Set(head.field('parameters')?.text.match(/\w+/g));
  const isWritten = (decl: Decl): boolean => !decl.optional && !decl.rest && !mentioned.has(decl.name);
  return {
    constrained: !PLAIN_PARAMETERS.test(written(template.start, template.end)) || MAY_FAIL.test(signature),
    // How many of its arguments a call has to write, since nothing deduces them.
    undeduced: typeParams.findLastIndex((param) => isWritten(walk.facts.decl(param))) + 1,
  };
}
