// Reads `import` and `export` statements. CommonJS is in commonjs.ts and assignments.ts.
import type {
  Directive,
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  Expression,
  ImportDeclaration,
  ModuleExportName,
  Span,
  Statement,
} from 'oxc-parser';
import { type Binding, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import { namedValue } from './definitions.ts';
import type { File, Place } from './file.ts';
import { statement } from './statements.ts';
import { entityName } from './types.ts';
import { NAMESPACE, SPACES, WHOLE_EXPORT } from './vocabulary.ts';

const OWN_PATH = /^(?:[.~]|@\/).{0,300}$/;
const MODULE_NAME = /[^/.]*(?:\/index)?(?:\.(?:[cm]?[jt]sx?|vue|svelte|astro))?$/;

const nameOf = (node: ModuleExportName): string => (node.type === 'Identifier' ? node.name : node.value);

/** Records an `IMPORTS` site, and returns the term for the module that the specifier names. */
export function imported(file: File, specifier: string, at: Span, place: Place): TermId {
  const term = file.import(specifier);
  file.site('IMPORTS', term, place.owner, file.source.lineAt(at.start), at.start, specifier);
  // The words of a path, up to the name of the module itself, are those of folders and files.
  const path = OWN_PATH.test(specifier) && file.text.startsWith(specifier, at.start + 1) ? specifier : '';
  for (const { index } of path.replace(MODULE_NAME, '').matchAll(/\w+/g)) file.local(at.start + 1 + index);
  return term;
}

/** Records the site of a name that is taken from a module. It may be a value's, a type's or both. */
function importsName(file: File, module: TermId, name: string, at: Span, place: Place): void {
  file.use('IMPORTS', file.term(['op', 'imported', [module], name]), place, at);
}

/** Binds an imported name in every space, since only the other file knows if it is a value, a type or a namespace. */
function alias(file: File, scope: ScopeId, name: string, meaning: (space: number) => TermId): void {
  for (const space of file.typed ? SPACES : [Space.value]) file.bind(scope, name, meaning(space), space);
}

/**
 * The scope that an `export` here adds to. Inside a namespace there is none, as its declarations are members already.
 */
const exportsAt = (file: File, place: Place): ScopeId | undefined =>
  place.scope === file.top ? file.exports : undefined;

function importDeclaration(file: File, node: ImportDeclaration, place: Place): void {
  const { source, specifiers } = node;
  if (file.text.startsWith('import type ', node.start)) file.local(node.start + 'import '.length);
  const module = imported(file, source.value, source, place);
  for (const specifier of specifiers) {
    if (specifier.type === 'ImportNamespaceSpecifier') {
      file.bind(place.scope, specifier.local.name, module);
      file.local(specifier.local.start);
      continue;
    }
    const isNamed = specifier.type === 'ImportSpecifier';
    if (isNamed && specifier.importKind === 'type') file.local(specifier.start);
    const name = isNamed ? nameOf(specifier.imported) : 'default';
    importsName(file, module, name, isNamed ? specifier.imported : specifier.local, place);
    alias(file, place.scope, specifier.local.name, (space) => file.member(module, name, space));
  }
}

/** Walks a declaration and returns the bindings that it made. */
function declared(file: File, node: Statement, place: Place, whole: Span): Binding[] {
  const bindings = file.facts.scopes[place.scope]?.bindings ?? [];
  const before = bindings.length;
  statement(file, node, place, whole);
  return bindings.slice(before);
}

function exportNamed(file: File, node: ExportNamedDeclaration, place: Place): void {
  const exports = exportsAt(file, place);
  for (const [name, space, term] of node.declaration ? declared(file, node.declaration, place, node) : []) {
    if (exports !== undefined) file.bind(exports, name, term, space);
  }
  const module = node.source ? imported(file, node.source.value, node.source, place) : undefined;
  for (const specifier of node.specifiers) {
    const [local, exported] = [nameOf(specifier.local), nameOf(specifier.exported)];
    if (module !== undefined) {
      importsName(file, module, local, specifier.local, place);
      alias(file, exports ?? place.scope, exported, (space) => file.member(module, local, space));
    } else if (exports !== undefined || local !== exported) exportLocal(file, specifier.local, exported, place);
  }
}

/** An export only passes a name on, as an import does, so its site is of that kind. */
function exportLocal(file: File, id: ModuleExportName, exported: string, place: Place): void {
  const local = nameOf(id);
  file.afterwards.push(() => {
    const spaces = SPACES.filter((space) => file.lookUp(place.scope, local, space));
    const terms = spaces.map((space) => {
      const term = file.name(place.scope, local, space);
      file.bind(exportsAt(file, place) ?? place.scope, exported, term, space);
      return term;
    });
    const isOwn = file.declOf(file.lookUp(place.scope, local, Space.any)) !== undefined;
    const passed = (): TermId => file.term(['op', 'imported', [file.ref(file.module)], exported]);
    if (terms.length) file.use('IMPORTS', isOwn ? file.union(terms) : passed(), place, id);
  });
}

function exportValue(file: File, name: string, value: Expression, place: Place, whole: Span): void {
  if (value.type === 'Identifier') exportLocal(file, value, name, place);
  else {
    const id = { start: whole.start, end: value.start };
    const term = namedValue(file, { name: 'default', id, whole, label: 'Variable' }, value, place);
    file.bind(exportsAt(file, place) ?? place.scope, name, term, Space.value);
  }
}

function exportDefault(file: File, node: ExportDefaultDeclaration, place: Place): void {
  const { declaration } = node;
  if (!/Declaration$|^TSDeclareFunction$/.test(declaration.type)) {
    exportValue(file, 'default', declaration as Expression, place, node);
    return;
  }
  const exports = exportsAt(file, place);
  for (const [, space, term] of declared(file, declaration as Statement, place, node))
    if (exports !== undefined) file.bind(exports, 'default', term, space);
}

export function moduleStatement(file: File, node: Statement | Directive, place: Place): void {
  switch (node.type) {
    case 'ImportDeclaration':
      importDeclaration(file, node, place);
      break;
    case 'ExportNamedDeclaration':
      exportNamed(file, node, place);
      break;
    case 'ExportDefaultDeclaration':
      exportDefault(file, node, place);
      break;
    case 'TSExportAssignment':
      exportValue(file, WHOLE_EXPORT, node.expression, place, node);
      break;
    case 'ExportAllDeclaration': {
      const module = imported(file, node.source.value, node.source, place);
      const exports = exportsAt(file, place) ?? place.scope;
      if (node.exported) file.bind(exports, nameOf(node.exported), module);
      else file.open(exports, module);
      break;
    }
    case 'TSImportEqualsDeclaration': {
      const from = node.moduleReference;
      if (from.type !== 'TSExternalModuleReference') {
        alias(file, place.scope, node.id.name, (space) => entityName(file, from, place, space, NAMESPACE));
        return;
      }
      const module = imported(file, from.expression.value, from.expression, place);
      alias(file, place.scope, node.id.name, (space) => file.member(module, WHOLE_EXPORT, space));
      break;
    }
    default:
      return;
  }
  file.isModule ||= place.scope === file.top;
}

/** Notes the modules that JSDoc types import. They make no edge, but the type checker needs to be given those files. */
export function docImports(file: File, comment: string): void {
  if (!comment.startsWith('*')) return;
  for (const [, specifier = ''] of comment.matchAll(/(?:\bimport\(|@import\b[^'"@]{1,500})['"]([^'"\n]{1,300})['"]/g))
    file.import(specifier);
}

/** A module's own declarations are private unless it exports them. */
export function markExported(file: File): void {
  const { decls, scopes, terms } = file.facts;
  for (const decl of decls) {
    if (decl.label && decl.parent === file.module) decl.visibility = file.isModule ? 'private' : 'public';
  }
  const publish = (binding: Binding, depth: number): void => {
    const term = terms[binding[2]];
    const id = file.declOf(term?.[0] === 'name' ? file.lookUp(term[1], term[2], term[3]) : binding);
    if (id !== undefined) file.decl(file.decl(id).partOf ?? id).visibility = 'public';
    if (term?.[0] !== 'object' || term[2] === undefined || depth > 0) return;
    for (const entry of scopes[file.decl(term[2]).members ?? -1]?.bindings ?? []) publish(entry, depth + 1);
  };
  for (const binding of scopes[file.exports]?.bindings ?? []) publish(binding, 0);
}
