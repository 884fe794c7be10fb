// Makes of each Razor file the class that its compiler would, with the directives of the import files above it.
import { posix } from 'node:path';
import { groupBy, remembered } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { Translation } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { Code, RazorFile } from './razor-code.ts';

export const RAZOR = /\.(?:cshtml|razor)$/i;

const COMPONENTS = 'Microsoft.AspNetCore.Components';
/** What every view has from its base class. Extension methods are found by these types. */
const VIEW_MEMBERS = `Microsoft.AspNetCore.Mvc.IUrlHelper Url;
Microsoft.AspNetCore.Mvc.ViewFeatures.ViewDataDictionary ViewData; System.Security.Claims.ClaimsPrincipal User;
Microsoft.AspNetCore.Http.HttpContext Context;\n`;
const identifier = (name: string): string => name.replace(/[^\p{ID_Continue}]|^(?=\d)/gu, '_');
const stemOf = (path: string): string => posix.parse(path).name;
const isComponent = (path: string): boolean => /\.razor$/i.test(path);

/** The files of a name in a file's folder and in those above it, up to its project's. The nearest comes first. */
export function filesAbove(tree: Tree, root: string, path: string, name: string): string[] {
  const folders = upFrom(folderOf(path)).filter((folder) => folder.length >= root.length);
  return folders.map((folder) => posix.join(folder, name)).filter((file) => file !== path && tree.has(file));
}

export const importsName = (path: string): string => (isComponent(path) ? '_Imports.razor' : '_ViewImports.cshtml');

/** Gives the project file above a path. */
export function projectFinder(tree: Tree): (path: string) => string {
  const projects = new Map(tree.paths.filter((path) => /\.csproj$/i.test(path)).map((path) => [folderOf(path), path]));
  return (path) => upFrom(folderOf(path)).flatMap((folder) => projects.get(folder) ?? [])[0] ?? '';
}

export function translate(tree: Tree): Translation[] {
  const paths = tree.paths.filter((path) => RAZOR.test(path));
  const byTag = groupBy(paths.filter(isComponent), stemOf);
  const projectOf = projectFinder(tree);
  const textOf = (path: string): string => tree.text(path) ?? '';
  const files = new Map<string, RazorFile>();

  const components = (tag: string): ((parameter: string) => string | undefined) | undefined => {
    const sources = /^[A-Z]/.test(tag) ? byTag.get(tag)?.map((path) => textOf(path) + textOf(`${path}.cs`)) : undefined;
    return (
      sources &&
      ((parameter) => {
        const declaration = new RegExp(`\\bpublic [^;{}=(]{0,200}?(\\S{1,200})\\s+${parameter}\\s*\\{`);
        const [type, other] = new Set(sources.flatMap((source) => declaration.exec(source)?.[1] ?? []));
        return other ? 'object' : type;
      })
    );
  };
  const fileAt = (path: string): RazorFile =>
    remembered(files, path, () => new RazorFile(textOf(path), isComponent(path) ? components : () => undefined));

  return paths.map((path): Translation => {
    const [project, file, code] = [projectOf(path), fileAt(path), new Code(textOf(path))];
    const directives = [path, ...filesAbove(tree, folderOf(project), path, importsName(path))].flatMap((from) =>
      fileAt(from).directives.map((each) => ({ ...each, from, text: textOf(from).slice(each.start, each.end) })),
    );
    const named = (name: string): typeof directives => directives.filter((each) => each.name === name && each.text);
    const put = (before: string, { from, start, end, text }: (typeof directives)[0], after: string): void => {
      code.write(before);
      (from === path ? code.copy(start, end) : code.write(text)).write(after);
    };

    const [stated] = named('namespace');
    const root = stated?.text ?? /<RootNamespace>([\w.]+)</.exec(textOf(project))?.[1] ?? stemOf(project);
    const folders = folderOf(path).slice(folderOf(stated?.from ?? project).length);
    const namespace = `${root}/${folders}`.split(/[./]/).filter(Boolean).map(identifier).join('.');
    const isPlain = !isComponent(path) || stemOf(path) === '_Imports';
    const name = identifier(isPlain ? `__${path}` : stemOf(path));
    const [[model], [base]] = [named('model'), named('inherits')];

    code.write(`namespace ${namespace || 'Razor'} {\n${isComponent(path) ? `using ${COMPONENTS};\n` : ''}`);
    for (const each of new Map(
      named('using')
        .toReversed()
        .map((each) => [each.text, each]),
    ).values())
      put('using ', each, ';\n');
    for (const each of named('attribute')) put('', each, '\n');
    const parameters = named('typeparam').map(({ text }) => text.split(/\s/)[0]);
    code.write(
      `public ${isPlain ? '' : 'partial '}class ${name}${parameters.length ? `<${parameters.join()}>` : ''} : `,
    );
    const behind = new RegExp(`\\bclass ${name}\\b[^{;:]*:\\s*(?!I[A-Z])([\\w.]+(?:<[^{;]*?>)?)`).exec(
      textOf(`${path}.cs`),
    );
    if (base) put('', base, '');
    else if (!isComponent(path)) code.write('Microsoft.AspNetCore.Mvc.Razor.RazorPage');
    else code.write(behind ? 'IComponent' : 'ComponentBase');
    for (const each of named('implements')) put(', ', each, '');
    code.write(' {\n');
    if (model) put('', model, ' Model;\n');
    for (const each of new Map(
      named('inject')
        .toReversed()
        .map((each) => [/\w*$/.exec(each.text)?.[0], each]),
    ).values())
      put('', each, ' { get; set; }\n');
    const helper = `Microsoft.AspNetCore.Mvc.Rendering.IHtmlHelper${model ? `<${model.text}>` : ''} Html;`;
    if (!isComponent(path)) code.write(`${helper} ${VIEW_MEMBERS}`);
    code.write('async void __Render() {\n');
    for (const each of named('layout')) put('_ = typeof(', each, ');\n');
    const parts = [code, file.body, new Code('').write('\n}\n'), file.members, new Code('').write('\n}}\n')];
    const whole = {
      path,
      code: parts.map(({ text }) => text).join(''),
      origins: parts.flatMap(({ origins }) => origins),
    };
    return { ...whole, exposed: isPlain ? undefined : name };
  });
}
