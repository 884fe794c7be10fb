// Tells code from comments and strings. It asks a grammar and not a front end, so code that a front end passes over
// still counts as code.
import { languageOf } from '../../builder/languages/index.ts';
import { loadParser, type Syntax } from '../../builder/syntax/syntax.ts';
import { remembered } from '../../src/common/collections.ts';
import { indexesOf } from './grep.ts';

const GRAMMARS: Readonly<Record<string, string | undefined>> = { typescript: 'tsx', csharp: 'c_sharp' };
/** The types of node whose own text is not code. An expression that is put into a string is a node of another type. */
const PROSE = /comment|string|^(?:jsx_text|regex_pattern|char(?:acter)?_literal)$/;

const parsers = new Map<string, ReturnType<typeof loadParser>>();

function innermost(node: Syntax, at: number): Syntax {
  const child = node.children.find(({ start, end }) => start <= at && at < end);
  return child ? innermost(child, at) : node;
}

/** Gives a test of whether a name stands on a line of this source file, and there only in comments and strings. */
export async function proseTest(file: string, text: string): Promise<(name: string, line: number) => boolean> {
  const language = languageOf(file)?.name ?? '';
  const grammar = GRAMMARS[language] ?? language;
  const { root } = (await remembered(parsers, grammar, () => loadParser(grammar)))(text);
  const lines = text.split('\n');
  const starts = [0];
  for (const line of lines) starts.push((starts.at(-1) as number) + line.length + 1);
  return (name, line) => {
    const offsets = indexesOf(name, lines[line - 1] ?? '').map((index) => (starts[line - 1] ?? 0) + index);
    return offsets.length > 0 && offsets.every((at) => PROSE.test(innermost(root, at).type));
  };
}
