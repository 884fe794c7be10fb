// Reads braced initialisers, whose designators write fields: `{ .open = f, .size.x = 1, .rows[0] = { .id = 2 } }`.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import type { Place } from './walk.ts';

/** The part of a value of `type` that one designator picks. */
function designated(type: TermId, designator: Syntax, place: Place): TermId {
  const { walk } = place;
  const name = designator.type === 'field_identifier' ? designator : designator.child('field_identifier');
  if (!name) {
    expression(designator, place);
    return walk.facts.op('index', type);
  }
  const field = walk.facts.member(type, name.text, Space.value);
  walk.site('WRITES', field, place, name, name);
  return field;
}

/** Reads one item of the list that initialises something of `type`. */
export function listItem(item: Syntax, type: TermId, place: Place): TermId {
  if (item.type === 'initializer_list') initialiser(item, place.walk.facts.op('index', type), place);
  else if (item.type === 'initializer_pair') {
    const part = item.fields('designator').reduce((outer, designator) => designated(outer, designator, place), type);
    initialiser(item.field('value'), part, place);
  } else return expression(item, place);
  return NONE;
}

/** Reads a value for something of `type`. */
export function initialiser(node: Syntax | undefined, type: TermId, place: Place): TermId {
  if (node?.type !== 'initializer_list') return expression(node, place);
  for (const item of partsOf(node)) place.walk.descent.into((part, at) => listItem(part, type, at), item, place);
  return NONE;
}
