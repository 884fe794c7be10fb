import type { FrontEnd } from '../../../link/api.ts';
import { loadParser } from '../../../syntax/syntax.ts';
import { sheetFacts } from './css.ts';
import { Page } from './html.ts';

export async function loadFrontEnd(): Promise<FrontEnd> {
  const [parseHtml, parseCss] = [await loadParser('html'), await loadParser('css')];
  // A browser reads any text as HTML, so a page's syntax errors are not reported.
  return (text, extension) =>
    extension === 'css' ? sheetFacts(text, parseCss) : new Page(text, parseCss).read(parseHtml(text).root);
}
