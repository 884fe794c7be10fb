/** The tokens up to a `;` or a block, and the statements of that block. */
export interface Statement {
  tokens: string[];
  body?: Statement[];
  line: number;
  endLine: number;
  /** The comment that stands right above it. */
  doc?: string;
}

const TOKEN = /\n|\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w.]+|\S/g;

/** Splits a file into nested statements. A field's `[options]` are left out. */
export function statementsOf(text: string): Statement[] {
  const top: Statement[] = [];
  const open: Statement[] = [];
  let current: Statement | undefined;
  let comment = { text: '', endLine: -1 };
  let [line, lastLine, brackets] = [1, 0, 0];

  for (const token of text.match(TOKEN) ?? []) {
    if (token === '\n') line++;
    else if (token.startsWith('//') || token.startsWith('/*')) {
      const above = comment.endLine === line - 1 ? `${comment.text}\n` : '';
      const trails = line === lastLine;
      line += token.split('\n').length - 1;
      if (!trails) comment = { text: above + token.replace(/^\/[/*]+ ?|\*\/$|^[ \t]*\* ?/gm, ''), endLine: line };
    } else {
      lastLine = line;
      if (token === '[' && open.every(({ tokens }) => tokens[0] !== 'option')) brackets++;
      if (brackets > 0) brackets -= token === ']' ? 1 : 0;
      else if (token === '}') {
        const closed = open.pop();
        if (!closed) throw new Error(`line ${line} closes a block that is not open`);
        [closed.endLine, current] = [line, undefined];
      } else if (current || token !== ';') {
        if (!current) {
          current = {
            tokens: [],
            line,
            endLine: line,
            doc: comment.endLine === line - 1 ? comment.text.trim() : undefined,
          };
          (open.at(-1)?.body ?? top).push(current);
        }
        current.endLine = line;
        if (token === '{') open.push(Object.assign(current, { body: [] }));
        if (token === '{' || token === ';') current = undefined;
        else current.tokens.push(token);
      }
    }
  }
  if (open.length) throw new Error(`the block at line ${open.at(-1)?.line} is never closed`);
  return top;
}
