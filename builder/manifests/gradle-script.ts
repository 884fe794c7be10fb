import { SourceText } from '../syntax/syntax.ts';

/** One statement of a Groovy or Kotlin build script, without comments. */
export interface Statement {
  text: string;
  line: number;
  /** The heads of the blocks around it, outermost first: `subprojects`, `dependencies`. */
  within: readonly string[];
}

const STRING = /"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|\$\{[^}\n]*\}|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/;
const TOKEN = new RegExp(`${STRING.source}|//.*|/\\*[\\s\\S]*?(?:\\*/|$)|\\\\.|[^"'/\\\\(){};\\n]+|[\\s\\S]`, 'g');
const MAX_BLOCKS = 100;
const MAX_STATEMENT = 4000;

/** Splits a build script into statements. A script is a program, but its outline is enough to find the dependencies. */
export function statementsOf(saved: string): Statement[] {
  const script = saved.replace(/\r(?!\n)/g, '\n');
  const source = new SourceText(script);
  const statements: Statement[] = [];
  const blocks: { within: readonly string[]; parentheses: number; line: number }[] = [];
  let [text, start, parentheses] = ['', 0, 0];
  let within: readonly string[] = [];
  const end = (): string => {
    const whole = text.trim().slice(0, MAX_STATEMENT);
    if (whole) statements.push({ text: whole, line: source.lineAt(start), within });
    text = '';
    return whole;
  };
  for (const { 0: token, index } of script.matchAll(TOKEN)) {
    if (token.startsWith('//') || token.startsWith('/*')) continue;
    if (token === '{') {
      if (blocks.push({ within, parentheses, line: source.lineAt(index) }) > MAX_BLOCKS)
        throw new Error('its blocks nest too deeply');
      within = [...within, end()];
      parentheses = 0;
    } else if (token === '}') {
      end();
      const outer = blocks.pop();
      if (!outer) throw new Error(`the } at line ${source.lineAt(index)} closes nothing`);
      ({ within, parentheses } = outer);
    } else if ((token === '\n' || token === ';') && parentheses <= 0 && !/[,=]\s*$/.test(text.slice(-80))) end();
    else if (text || token.trim()) {
      if (token === '(' || token === ')') parentheses += token === '(' ? 1 : -1;
      if (!text) start = index;
      text += token;
    }
  }
  if (blocks.length) throw new Error(`the { at line ${blocks.at(-1)?.line} is never closed`);
  end();
  return statements;
}

const ASSIGNED =
  /^(?:(?:def|val|var|const val|String)\s+)?(?:(?:project\.)?ext\.|project\.)?([\w.]+)(?:\s*:\s*String)?\s*(?:=|\.set\(|by extra\(|\s)\s*(["'])(.*)\2\)?$/;
const EXTRA = /^(?:extra\[|(?:ext\.)?set\()["']([\w.]+)["'](?:\]\s*=|,)\s*(["'])(.*)\2\)?$/;

/** The name and text of a statement that sets something to a string. */
export function assignmentOf({ text }: Statement): [string, string] | undefined {
  const [, name, , value] = ASSIGNED.exec(text) ?? EXTRA.exec(text) ?? [];
  return name === undefined || value === undefined ? undefined : [name, value];
}

export const parseProperties = (text: string): [string, string][] =>
  [...text.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=:](.*)/gm)].map(([, name = '', value = '']) => [name, value.trim()]);
