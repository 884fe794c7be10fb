// Python's front end: one pass over a file, which binds each local name to the assignments that reach it.
import { docOf } from '../../../facts/builder.ts';
import { NONE } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { readConditions } from '../../../syntax/conditions.ts';
import { loadParser } from '../../../syntax/syntax.ts';
import { addToVariable } from './assignments.ts';
import { bindMembers } from './classes.ts';
import { block, statement } from './statements.ts';
import { docstringOf } from './strings.ts';
import { type Reader, Walk } from './walk.ts';

/**
 * Reads the nodes that were nested too deeply for recursion. There, a local stands for every value it is ever given.
 */
function readDeferred(walk: Walk): void {
  for (let next = walk.deferred.pop(); next; next = walk.deferred.pop()) {
    for (let frame = next.frame; frame.parent; frame = frame.parent) frame.flow = new Map();
    walk.frame = next.frame;
    walk.owner = next.owner;
    statement(walk, next.node);
  }
}

/** Binds each local that a nested function uses to every value that the local is ever given. */
function bindCaptured(walk: Walk): void {
  const { facts } = walk;
  for (const frame of walk.captured) {
    for (const name of frame.wanted)
      facts.bind(frame.scope, name, walk.withOverloads(frame, name, facts.union(frame.given.get(name) ?? [NONE])));
  }
}

export async function loadFrontEnd(readers: readonly Reader[]): Promise<FrontEnd> {
  const parse = await loadParser('python');
  return (text) => {
    const { root, error } = parse(text);
    const walk = new Walk(text, root, parse, readers);
    const { facts, top } = walk;
    facts.decl(facts.module).doc = docOf(docstringOf(root));
    block(walk, root);
    for (const [name, value] of walk.globalWrites) addToVariable(walk, top, name, value);
    bindMembers(walk, top);
    top.flow = new Map();
    readDeferred(walk);
    bindCaptured(walk);
    readConditions(root, facts);
    // The last wildcard import wins.
    facts.facts.scopes[facts.top]?.opens?.reverse();
    if (error) facts.facts.partial = error;
    return facts.facts;
  };
}
