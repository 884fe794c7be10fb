// Ruby's front end: one pass over a file. `vocabulary.ts` shows the terms that it writes.
import { FactsBuilder } from '../../../facts/builder.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { loadParser, type Syntax } from '../../../syntax/syntax.ts';
import { Descent } from '../../../syntax/walk.ts';
import { readExpression } from './expressions.ts';
import { readMacro } from './macros.ts';
import { type File, newFrame, type Reader } from './place.ts';
import { readSpec } from './specs.ts';

/** Finds the comments and the heredocs' bodies, which the grammar puts wherever their line happens to fall. */
function looseParts(root: Syntax, text: string): Pick<File, 'comments' | 'heredocs'> {
  const comments = new Map<number, string>();
  const marks: number[] = [];
  const bodies: Syntax[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { type, start } = node;
    if (type === 'heredoc_beginning') marks.push(start);
    else if (type === 'heredoc_body') bodies.push(node);
    else if (type === 'comment' && !text.slice(text.lastIndexOf('\n', start) + 1, start).trim())
      comments.set(node.line, node.text);
    for (const child of node.children) pending.push(child);
  }
  marks.sort((a, b) => a - b);
  bodies.sort((a, b) => a.start - b.start);
  return { comments, heredocs: new Map(bodies.map((body, index) => [marks[index] ?? -1, body])) };
}

export async function loadFrontEnd(frameworks: readonly Reader[]): Promise<FrontEnd> {
  const parse = await loadParser('ruby');
  const readers = [readMacro, readSpec, ...frameworks];
  return (text) => {
    const { root, error } = parse(text);
    const b = new FactsBuilder(text);
    const descent = new Descent(b);
    const read: File['read'] = (node, at) => descent.expression(readExpression, node, at);
    const file: File = {
      b,
      text,
      descent,
      readers,
      read,
      members: new Map(),
      aliased: new Map(),
      ...looseParts(root, text),
    };
    const main = { holder: b.module, isStatic: false };
    const outermost = { nesting: b.module, scope: b.top, owner: b.module, self: b.self(b.module) };
    read(root, { file, ...outermost, body: { ...main }, fields: main, frame: newFrame() });
    descent.finish();
    if (error) b.facts.partial = error;
    return b.facts;
  };
}
