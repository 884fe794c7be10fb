// Angular's templates. A component's template is a file that `templateUrl` names, or a string in its decorator.
import { posix } from 'node:path';
import { type LexerRange, parseTemplate } from '@angular/compiler';
import { folderOf } from '../../../src/common/paths.ts';
import type { StartFramework, Sym, TemplateUse } from '../../link/api.ts';
import { Declarables } from './angular-scope.ts';
import { View } from './angular-view.ts';
import { Template } from './template.ts';
import { NO_TEMPLATE } from './written.ts';

const INLINE = /\btemplate\s*:\s*(?:\/\*[^*]*\*\/\s*)?(['"`])((?:\\.|(?!\1)[^\\])*)\1/ds;

/** Where the string of a `template` entry stands, between a class's first decorator and its name. */
function inlineRange(text: string, { decl }: Sym): LexerRange | undefined {
  const head = text.slice(0, decl.at);
  const start = head.split('\n', (decl.startLine ?? 1) - 1).join('\n').length;
  const [from, to] = INLINE.exec(head.slice(start))?.indices?.[2] ?? [];
  return from === undefined || to === undefined
    ? undefined
    : { startPos: start + from, endPos: start + to, startLine: 0, startCol: 0 };
}

export const start: StartFramework = (linker, tree, report) => ({
  templates() {
    const uses: TemplateUse[] = [];
    const declarables = new Declarables(linker);
    for (const component of declarables.all.values()) {
      if (component.kind !== 'Component') continue;
      const { symbol } = component;
      const url = declarables.text(component, 'templateUrl');
      const path = url ? posix.join(folderOf(symbol.unit.path), url) : symbol.unit.path;
      const text = tree.text(path);
      const line = symbol.decl.startLine ?? 1;
      if (url)
        uses.push({ kind: 'RENDERS', from: symbol, to: text === undefined ? NO_TEMPLATE : path, line, name: url });
      const range = url || !text ? undefined : inlineRange(text, symbol);
      if (!text || (!url && !range)) continue;
      try {
        // Keeping the white space keeps every offset true.
        const { nodes, errors } = parseTemplate(text, path, {
          range,
          escapedString: !url,
          preserveWhitespaces: true,
          preserveLineEndings: true,
          alwaysAttemptHtmlToR3AstConversion: true,
        });
        if (errors?.[0])
          report({ path, reason: `its Angular template was read in part: ${errors[0].msg.slice(0, 200)}` });
        const template = new Template(linker, symbol.unit, url ? path : symbol, text, uses);
        new View(template, declarables, component).block(nodes);
      } catch (error) {
        // The parser throws on a bad selector, and on nesting that overflows the stack.
        report({ path, reason: `its Angular template was not read: ${(error as Error).message.slice(0, 200)}` });
      }
    }
    return uses;
  },
});
