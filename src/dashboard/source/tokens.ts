// Cuts source into lines of coloured pieces. The page builds its own elements from them, so no text becomes markup.
import bash from 'highlight.js/lib/languages/bash';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import dart from 'highlight.js/lib/languages/dart';
import dockerfile from 'highlight.js/lib/languages/dockerfile';
import elixir from 'highlight.js/lib/languages/elixir';
import go from 'highlight.js/lib/languages/go';
import graphql from 'highlight.js/lib/languages/graphql';
import ini from 'highlight.js/lib/languages/ini';
import java from 'highlight.js/lib/languages/java';
import javascript from 'highlight.js/lib/languages/javascript';
import json from 'highlight.js/lib/languages/json';
import kotlin from 'highlight.js/lib/languages/kotlin';
import lua from 'highlight.js/lib/languages/lua';
import php from 'highlight.js/lib/languages/php';
import protobuf from 'highlight.js/lib/languages/protobuf';
import python from 'highlight.js/lib/languages/python';
import ruby from 'highlight.js/lib/languages/ruby';
import rust from 'highlight.js/lib/languages/rust';
import scala from 'highlight.js/lib/languages/scala';
import scss from 'highlight.js/lib/languages/scss';
import sql from 'highlight.js/lib/languages/sql';
import swift from 'highlight.js/lib/languages/swift';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import yaml from 'highlight.js/lib/languages/yaml';
import { createLowlight } from 'lowlight';

/** `kind` is the highlighter's name for the piece, such as `keyword`, or empty for plain text. */
export type Token = { text: string; kind: string };

const lowlight = createLowlight({
  ...{ bash, cpp, csharp, dart, dockerfile, elixir, go, graphql, ini, java, javascript, json, kotlin },
  ...{ lua, php, protobuf, python, ruby, rust, scala, scss, sql, swift, typescript, xml, yaml },
});
lowlight.registerAlias({ cpp: 'c', scss: 'css', xml: ['vue', 'svelte', 'htm', 'csproj'], ruby: 'rake' });

/** Some grammars take quadratic time on one long line, as minified code has. */
const MAX_LINE = 2_000;

type Nodes = ReturnType<typeof lowlight.highlight>['children'];

const flatten = (nodes: Nodes, kind: string): Token[] =>
  nodes.flatMap((node) => {
    if (node.type === 'text') return { text: node.value, kind };
    if (node.type !== 'element') return [];
    const [name = ''] = node.properties.className as string[];
    return flatten(node.children, name.startsWith('hljs-') ? name.slice('hljs-'.length) : '');
  });

export function tokensOf(path: string, lines: readonly string[]): Token[][] {
  const language = path.split(/[./]/).at(-1) ?? '';
  if (!lowlight.registered(language) || lines.some(({ length }) => length > MAX_LINE))
    return lines.map((text) => [{ text, kind: '' }]);
  const cut: Token[][] = [[]];
  for (const { text, kind } of flatten(lowlight.highlight(language, lines.join('\n')).children, '')) {
    for (const [i, piece] of text.split('\n').entries()) {
      if (i > 0) cut.push([]);
      if (piece) cut.at(-1)?.push({ text: piece, kind });
    }
  }
  return cut;
}
