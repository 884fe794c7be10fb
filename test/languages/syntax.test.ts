import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Language, Parser } from 'web-tree-sitter';
import { assetPath } from '../../builder/common/assets.ts';
import { loadParser } from '../../builder/syntax/syntax.ts';
import cases from '../cases/calls.json';

const grammars = readdirSync(assetPath('grammars'))
  .map((file) => file.replace('.wasm', ''))
  .filter((name) => name !== 'runtime');
const EXTENSIONS = { python: 'py', rust: 'rs', c_sharp: 'cs', kotlin: 'kt', tsx: 'ts' };
const files = cases.flatMap((each) => Object.entries(each.files));
/** Text of another language, or of none, brings errors, missing nodes and leaves too long to be packed. */
const ODD = ['', ' \n', 'a = { "é😀" : (1 + ] // x\n', `${' '.repeat(300)}x\n${'y'.repeat(300)}(`, 'a { b = c.d }'];

function copied({ type, role, start, end, children, tokens }) {
  return [type, role, start, end, children.map(copied), tokens.map(copied)];
}

function walked(cursor) {
  const { nodeType, currentFieldName, startIndex, endIndex } = cursor;
  const [children, tokens] = [[], []];
  if (cursor.nodeIsNamed && cursor.gotoFirstChild()) {
    do {
      if (!/^[()[\]{},;"']$/.test(cursor.nodeType)) (cursor.nodeIsNamed ? children : tokens).push(walked(cursor));
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return [nodeType, currentFieldName, startIndex, endIndex, children, tokens];
}

test('the grammars are here', () => expect(grammars.length).toBeGreaterThan(5));

test.each(grammars)("a %s tree read from memory is the one that tree-sitter's cursor walks", async (name) => {
  const parse = await loadParser(name);
  const parser = new Parser().setLanguage(await Language.load(readFileSync(assetPath(`grammars/${name}.wasm`))));
  const own = files.filter(([path]) => path.endsWith(`.${EXTENSIONS[name] ?? name}`));
  for (const text of [...ODD, ...[...own, ...files.slice(0, 2)].map(([, text]) => text)]) {
    expect(JSON.stringify(copied(parse(text).root))).toBe(JSON.stringify(walked(parser.parse(text).walk())));
  }
});
