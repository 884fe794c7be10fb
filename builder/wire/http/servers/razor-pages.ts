// Razor Pages, where a page's place below `Pages/` is its route, and the `OnGet` and `OnPost` of its model handle it.
import { groupBy } from '../../../../src/common/collections.ts';
import { text, UNKNOWN } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { declaredAt, type Reader } from '../../reading/reader.ts';
import { type Finding, routeOn } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';
import { methodsOf, outsideBases } from './lineage.ts';

const PAGE = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.+)\.cshtml$/;
const DIRECTIVE = /^\s*@page\b[ \t]*(?:"([^"]*)")?/m;
const HANDLER = /^On(Get|Post|Put|Patch|Delete|Head)(\w*?)(?:Async)?$/;
const HANDLER_SEGMENT = /\{handler\b[^}]*\}/i;

function* routesOf(reader: Reader, holder: Sym, paths: readonly string[]): Iterable<Finding> {
  const handlers = (holder.decl.kind === 'type' ? methodsOf(reader, holder) : []).flatMap((symbol) => {
    const [, method, name = ''] = HANDLER.exec(symbol.decl.name) ?? [];
    return method && symbol.decl.visibility === 'public' ? { method, name, symbol } : [];
  });
  if (!handlers.some(({ method, name }) => method === 'Get' && !name))
    handlers.push({ method: 'Get', name: '', symbol: holder });
  for (const rivals of groupBy(handlers, ({ method }) => method).values()) {
    for (const { method, name, symbol } of rivals) {
      // Only `?handler=` tells a named handler from its rivals, and a query is not matched.
      const isTold = !name || rivals.length === 1 || paths.some((path) => HANDLER_SEGMENT.test(path));
      const path = isTold ? paths.flatMap((each) => text(each.replace(HANDLER_SEGMENT, name))) : UNKNOWN;
      yield routeOn(prefixedBy(undefined), text(method), path, symbol, { at: declaredAt(symbol), anyCase: true });
    }
  }
}

export function* razorPages(reader: Reader): Iterable<Finding> {
  const { tree, flow } = reader;
  let models: Sym[] | undefined;
  for (const file of tree.paths) {
    const [, area = '', page] = PAGE.exec(file) ?? [];
    const source = page === undefined ? '' : (tree.text(file) ?? '');
    const [directive, template = ''] = DIRECTIVE.exec(source) ?? [];
    if (!directive) continue;
    models ??= reader
      .declarations(({ label }) => label === 'Class')
      .filter((type) => type.unit.path.endsWith('.cshtml.cs') || outsideBases(reader, type).includes('PageModel'));
    const name = /^\s*@model\s+[\w.]*?(\w+)\s*$/m.exec(source)?.[1];
    const named = models.filter(({ decl }) => decl.name === name);
    const model = named.find(({ unit }) => unit.path === `${file}.cs`) ?? (named.length === 1 ? named[0] : undefined);
    const holder = model ?? flow.linker.unit(file)?.module;
    const own = `/${area}/${page}`;
    const paths = /^~?\//.test(template)
      ? [template.replace(/^~/, '')]
      : [...new Set([own, own.replace(/\/Index$/i, '')])].map((each) => `${each}/${template}`);
    if (holder) yield* routesOf(reader, holder, paths);
  }
}
