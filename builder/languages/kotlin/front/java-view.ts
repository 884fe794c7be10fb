// Members that the compiler adds for callers in Java, such as `getName()` for a property. None is a node of its own: a
// call of one ends at the Kotlin declaration.
import { type Decl, type DeclId, NONE, type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { isAnnotated, modifiersOf } from './heads.ts';
import type { Place } from './place.ts';
import { accessorNames } from './vocabulary.ts';

/** The scopes in which Java finds a declaration: a companion's static members are also those of its class. */
function holdersOf(node: Syntax, at: Place): ScopeId[] {
  if (!at.type) return [at.file.facade];
  const isStatic = modifiersOf(node).includes('const') || isAnnotated(node, ['JvmStatic', 'JvmField'], at);
  const outer = isStatic && at.file.b.decl(at.type.decl).extra?.companion ? at.type.outer : undefined;
  return outer ? [at.type.members, outer.members] : [at.type.members];
}

function addView(holders: ScopeId[], partOf: DeclId, own: Partial<Decl>, added: TermId[], at: Place): void {
  const { b } = at.file;
  const { name, parent, line, typeParams, params = [], extra, visibility } = b.decl(partOf);
  const shared = { name, parent, line, typeParams, visibility };
  const id = b.declare({ kind: 'function', ...shared, partOf, ...own, extra: { javaOnly: true } });
  const types = extra?.receiver !== undefined ? [extra.receiver, ...added] : added;
  b.decl(id).params = [...types.map((type) => b.declare({ kind: 'parameter', name: '', parent: id, type })), ...params];
  for (const holder of holders) b.bind(holder, own.name ?? name, b.ref(id), Space.method);
}

/** Makes a function callable from Java. Call this after the body is read, since the body may give the return type. */
export function exposeFunctionToJava(node: Syntax, id: DeclId, at: Place): void {
  const { type, value, visibility, extra } = at.file.b.decl(id);
  const holders = holdersOf(node, at).slice(at.type && extra?.receiver === undefined ? 1 : 0);
  if (visibility !== 'private' && holders.length) addView(holders, id, { type: type ?? value }, [], at);
}

export function exposePropertyToJava(node: Syntax, id: DeclId, at: Place): void {
  const { b } = at.file;
  const { name, visibility, type = b.ref(id) } = b.decl(id);
  if (visibility === 'private') return;
  const holders = holdersOf(node, at);
  if (modifiersOf(node).includes('const') || isAnnotated(node, ['JvmField'], at)) {
    for (const holder of holders.slice(at.type ? 1 : 0)) b.bind(holder, name, b.ref(id), Space.value);
    return;
  }
  const [getter, setter] = accessorNames(name);
  addView(holders, id, { name: getter, type }, [], at);
  if (node.hasToken('var')) addView(holders, id, { name: setter, type: NONE }, [type], at);
}
