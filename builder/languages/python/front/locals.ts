// Finds the names that a body binds before it is read, since in Python such a name is local throughout the body.
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';

export const UNPACKING = words(`pattern_list tuple_pattern list_pattern tuple list expression_list
  parenthesized_expression as_pattern_target list_splat_pattern list_splat`);

const COMPOUND = words(`module block expression_statement if_statement elif_clause else_clause for_statement
  while_statement try_statement except_clause except_group_clause finally_clause with_statement with_clause with_item
  match_statement case_clause decorated_definition parenthesized_expression ERROR`);

const PATTERN = words(`case_pattern class_pattern keyword_pattern union_pattern list_pattern tuple_pattern dict_pattern
  splat_pattern as_pattern`);

/** The name that one item of an import binds. */
export const importedName = (item: Syntax): Syntax | undefined => item.field('alias') ?? item.children[0];

/** The name that a part of a `case` pattern captures. */
export function captureOf(node: Syntax): Syntax | undefined {
  const { type, parent, children } = node;
  if (type === 'identifier') return parent?.type === 'keyword_pattern' ? undefined : node;
  return type === 'dotted_name' && children.length === 1 && parent?.type !== 'class_pattern' ? children[0] : undefined;
}

/** The field that holds what each kind of node binds. */
const TARGET_FIELDS: Readonly<Record<string, string | undefined>> = {
  assignment: 'left',
  augmented_assignment: 'left',
  for_statement: 'left',
  function_definition: 'name',
  class_definition: 'name',
  named_expression: 'name',
  as_pattern: 'alias',
  except_clause: 'alias',
};

/**
 * How many statements under a node bind each name. It skips expressions, so it is cheap beside the main pass. The names
 * that a definition or an import binds are also added to `defined`.
 */
export function boundNames(root: Syntax, defined?: Set<string>): Map<string, number> {
  const names = new Map<string, number>();
  const statements = [root];
  const targets: (Syntax | undefined)[] = [];
  for (let node = statements.pop(); node; node = statements.pop()) {
    const isInner = node !== root && PATTERN.has(node.type) && PATTERN.has(node.parent?.type ?? '');
    if (node.type === 'case_pattern' || isInner) {
      for (const child of node.children) {
        if (PATTERN.has(child.type)) statements.push(child);
        else targets.push(captureOf(child));
      }
      continue;
    }
    const field = TARGET_FIELDS[node.type];
    const known = targets.length;
    if (field) targets.push(node.field(field));
    else if (node.type === 'import_statement' || node.type === 'import_from_statement')
      for (const item of node.fields('name')) targets.push(importedName(item));
    if (targets.length > known && (!field || node.type.endsWith('_definition')))
      for (const name of targets.slice(known)) defined?.add(name?.text ?? '');
    if (COMPOUND.has(node.type)) for (const child of node.children) statements.push(child);
    else if (node.type === 'assignment' && node.children.at(-1)?.type === 'assignment')
      statements.push(node.children.at(-1) as Syntax);
  }
  while (targets.length) {
    const target = targets.pop();
    if (target?.type === 'identifier') names.set(target.text, (names.get(target.text) ?? 0) + 1);
    else if (target && UNPACKING.has(target.type)) for (const child of target.children) targets.push(child);
  }
  return names;
}
