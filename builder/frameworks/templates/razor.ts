// Which code renders each of Razor's views, and which views include others. The C# inside them is linked as any other
// is, from what razor-classes.ts makes of it.
import { posix } from 'node:path';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { StartFramework, Sym, TemplateUse } from '../../link/api.ts';
import { filesAbove, importsName, projectFinder, RAZOR } from './razor-classes.ts';
import { Template } from './template.ts';
import { argumentOf, type CallSite, callsIn, NO_TEMPLATE, nameOf, outsideKeyOf, stringsOf } from './written.ts';

const INCLUDES =
  /@\*.*?\*@|(?:<partial\s[^<>]*?\bname\s*=|\bHtml\.(?:Render)?Partial(?:Async)?\(|\bLayout\s*=)\s*"(?<name>[^"@]+)"(?!\s*\+)/dgs;

export const start: StartFramework = (linker, tree) => ({
  templates() {
    const uses: TemplateUse[] = [];
    const projectOf = projectFinder(tree);
    const byLowerCase = new Map(
      tree.paths.filter((path) => RAZOR.test(path)).map((path) => [path.toLowerCase(), path]),
    );

    /** Looks for a view in these folders, and then in the shared ones of the area and of the project. */
    function find(name: string, from: string, folders: readonly string[]): string | undefined {
      const root = folderOf(projectOf(from));
      const file = name.replace(/(?:\.cshtml)?$/i, '.cshtml');
      const shared = [areaOf(from), root].flatMap((top) =>
        ['Pages', 'Views'].map((kind) => posix.join(top, kind, 'Shared')),
      );
      const tried = (/^~?\//.test(name) ? [root] : [...folders, ...shared]).map((folder) =>
        posix.join(folder, file.replace(/^~?\//, '')),
      );
      return tried.flatMap((path) => byLowerCase.get(path.toLowerCase()) ?? [])[0];
    }

    const areaOf = (path: string): string => /^(?:.*\/)?Areas\/[^/]+/.exec(path)?.[0] ?? folderOf(projectOf(path));

    function rendered({ call, owner, line }: CallSite): void {
      const type = linker.types.ownerOf(owner)?.decl.name ?? '';
      const { path } = call.unit;
      const first = argumentOf(call, 0, 'viewName');
      const given = first && linker.evaluate(first.unit, first.id);
      // A first argument is the model, unless it is a string or, where its type is unknown, is named like one.
      const isModel =
        given?.kind === 'instance'
          ? given.symbol.decl.name !== 'String'
          : !first || !/(?:view|name|path)$/i.test(nameOf(first));
      const [, controller] = /^(\w+)Controller$/.exec(type) ?? [];
      const component = `Components/${type.replace(/ViewComponent$/, '')}/`;
      const usual = controller ? owner.decl.name.replace(/Async$/, '') : 'Default';
      const names = stringsOf(linker, first);
      for (const name of names.length ? names : isModel ? [usual] : []) {
        const found = controller
          ? find(name, path, [posix.join(areaOf(path), 'Views', controller)])
          : find(/^~?\//.test(name) ? name : component + name, path, []);
        uses.push({ kind: 'RENDERS', from: owner, to: found ?? NO_TEMPLATE, line, name });
      }
    }

    for (const unit of linker.inTurn(linker.units.filter(({ library }) => !library))) {
      const { path } = unit;
      const text = tree.text(path) ?? '';
      if (!RAZOR.test(path)) {
        for (const site of /View\(/.test(text) ? callsIn(unit) : []) {
          const isOutside = (): boolean =>
            outsideKeyOf(linker, site.callee) !== '' || linker.denote(unit, site.callee.id).kind === 'unknown';
          if (/^(?:Partial)?View$/.test(site.name) && isOutside()) rendered(site);
        }
        continue;
      }
      const template = new Template(linker, unit, path, text, uses);
      const root = folderOf(projectOf(path));
      const isView = /(?:^|\/)[^_/][^/]*\.cshtml$/i.test(path) && !/\/Components\//.test(path);
      for (const file of filesAbove(tree, root, path, importsName(path))) template.add('REFERENCES', file, 0, file);
      for (const file of isView ? filesAbove(tree, root, path, '_ViewStart.cshtml') : [])
        template.add('RENDERS', file, 0, file);
      const folders = upFrom(folderOf(path)).filter((folder, i) => i === 0 || /(?:^|\/)Pages(?:\/|$)/.test(folder));
      for (const { groups: { name } = {}, indices } of text.matchAll(INCLUDES))
        if (name)
          template.add('RENDERS', name, indices?.groups?.name?.[0] ?? 0, find(name, path, folders) ?? NO_TEMPLATE);
      // A page is rendered for the class that it names as its model.
      const field = /^\s*@page\b/m.test(text) ? unit.facts.decls.find(({ name }) => name === 'Model') : undefined;
      const model = linker.evaluate(unit, field?.type ?? -1);
      const from: Sym | undefined = model.kind === 'instance' && !model.symbol.unit.library ? model.symbol : undefined;
      if (from) uses.push({ kind: 'RENDERS', from, to: path, line: from.decl.line ?? 1, name: posix.basename(path) });
    }
    return uses;
  },
});
