// Reads Vue's Options API, in which a component is an object with `data`, `props`, `methods` and the like.
import type { Expression, ObjectPropertyKind, Program } from 'oxc-parser';
import { NONE, type ScopeId, Space } from '../../../facts/facts.ts';
import { isFunction } from './definitions.ts';
import type { File } from './file.ts';

type Entry = Extract<ObjectPropertyKind, { type: 'Property' }>;

function entriesOf(node: Expression | undefined): [name: string, entry: Entry][] {
  if (node?.type !== 'ObjectExpression') return [];
  return node.properties.flatMap((entry): [string, Entry][] => {
    if (entry.type !== 'Property' || entry.computed) return [];
    const { key } = entry;
    return key.type === 'Identifier' ? [[key.name, entry]] : key.type === 'Literal' ? [[String(key.value), entry]] : [];
  });
}

/** The object in `export default { … }` or `export default defineComponent({ … })`. */
function optionsOf({ body }: Program): Expression | undefined {
  const exported = body.find((node) => node.type === 'ExportDefaultDeclaration')?.declaration;
  const options = exported?.type === 'CallExpression' ? exported.arguments[0] : exported;
  return options?.type === 'ObjectExpression' ? options : undefined;
}

/** The object that holds an option's entries. That of `data` is what its function returns. */
function groupOf(name: string, value: Expression): Expression | undefined {
  if (name !== 'data' || !isFunction(value)) return value;
  if (value.body?.type !== 'BlockStatement') return value.body ?? undefined;
  return value.body.body.find((node) => node.type === 'ReturnStatement')?.argument ?? undefined;
}

export const pascalCase = (name: string): string =>
  name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

/**
 * Makes `this` the component in its hooks, methods, computed values and watchers, and not the object literal that holds
 * each. Returns the scope of the component's members, which `bindOptions` fills once the script has been walked.
 */
export function declareInstance(file: File, programs: readonly Program[]): ScopeId {
  const members = file.scope(NONE);
  for (const options of programs.flatMap((program) => optionsOf(program) ?? [])) {
    const instance = file.declare({ kind: 'type', name: '', parent: file.module, members });
    const self = file.self(instance);
    file.receivers.set(options.start, self);
    for (const [group, { value }] of entriesOf(options)) {
      const fields = group === 'data' || group === 'props' ? groupOf(group, value) : undefined;
      if (fields) file.constants.set(fields, instance);
      if (!['methods', 'computed', 'watch', 'props'].includes(group)) continue;
      file.receivers.set(value.start, self);
      if (group !== 'methods') for (const [, entry] of entriesOf(value)) file.receivers.set(entry.value.start, self);
    }
  }
  return members;
}

/** Binds what Vue's Options API shows a template: its data, props, methods, computed values and components. */
export function bindOptions(file: File, program: Program, scope: ScopeId, instance: ScopeId): void {
  const declared = new Map(file.facts.decls.flatMap(({ at, label }, id) => (label ? [[at, id] as const] : [])));
  for (const [group, { value }] of entriesOf(optionsOf(program))) {
    const isField = group === 'data' || group === 'props';
    if (!isField && group !== 'methods' && group !== 'computed' && group !== 'components') continue;
    for (const [name, entry] of entriesOf(groupOf(group, value))) {
      const id = declared.get(entry.key.start);
      // What is written for a prop only describes it.
      if (group === 'props' && id !== undefined)
        Object.assign(file.decl(id), { type: NONE, value: NONE, extra: undefined });
      const named =
        !isField && entry.value.type === 'Identifier' ? file.name(file.top, entry.value.name, Space.value) : undefined;
      const term = named ?? (id === undefined || group === 'components' ? undefined : file.ref(id));
      if (term === undefined) continue;
      file.bind(scope, group === 'components' ? pascalCase(name) : name, term, Space.value);
      if (group !== 'components') file.bind(instance, name, term, Space.value);
    }
  }
}
