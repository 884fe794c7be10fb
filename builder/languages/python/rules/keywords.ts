// What a keyword argument names: a field that it sets, or merely a parameter.
import { Space } from '../../../facts/facts.ts';
import {
  type Bound,
  type Linker,
  LOCAL_VALUE,
  NO_USE,
  namedTarget,
  symbolValue,
  type Typed,
  type Unit,
  type Value,
} from '../../../link/api.ts';

/** Outside bases with no stub, whose constructors take the subclass's fields. */
const RECORD = /^(?:typing(?:_extensions)?\.TypedDict|msgspec\.Struct)$/;

/**
 * Outside functions whose keywords are their own options, or name the holes of a URL, a message or a template. None
 * names a declaration, as those of `filter_by` or of a model's constructor do.
 */
const TAKES_OPTIONS = new RegExp(
  [
    /^(?:sqlalchemy|sqlmodel|pydantic)\.(?:orm\.)?(?:mapped_column|Column|ForeignKey|[Rr]elationship|Field)$/,
    /^(?:flask|quart)\.(?:url_for|render_template)$/,
    /^flask_babel\.(?:_|(?:lazy_)?n?gettext)$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

function fieldOf(linker: Linker, owner: Value | undefined, name: string, from: Unit): Value {
  const member = owner && linker.members.find(owner, name, Space.any, from);
  return member?.kind === 'variable' && member.symbol.whole.decl.label === 'Field' ? member : NO_USE;
}

const hasParameter = ({ symbol }: Bound, name: string): boolean =>
  symbol.params.some(({ decl }) => decl.name === name && !decl.rest && !decl.extra?.keywords);

/** A class with no `__init__` of its own takes keywords only if a decorator or a base makes one from its fields. */
function ofConstructor(linker: Linker, type: Typed<'type'>, name: string, from: Unit): Value {
  const field = fieldOf(linker, type, name, from);
  for (const ancestor of linker.types.ancestry(type.symbol)) {
    if (ancestor.kind !== 'instance') return ancestor.kind === 'external' && RECORD.test(ancestor.key) ? field : NO_USE;
    const { unit, decl } = ancestor.symbol;
    if (unit.library) continue;
    const makers = ['__init__', '__new__'].flatMap((maker) => {
      const found = linker.scopes.bound(unit, decl.members ?? -1, maker, Space.any);
      return found?.kind === 'function' ? found.options : [];
    });
    if (makers.length) return makers.some((maker) => hasParameter(maker, name)) ? LOCAL_VALUE : NO_USE;
    if (decl.decorators && field.kind === 'variable' && field.symbol.parent === ancestor.symbol) break;
  }
  return field;
}

/** A stub says with `**fields: T` that a function's keywords name the fields of `T`. */
export function keywordOf(linker: Linker, callee: Value, name: string, from: Unit): Value {
  if (callee.kind === 'type') return ofConstructor(linker, callee, name, from);
  const outside = namedTarget(linker, callee);
  if (outside.kind === 'external' && TAKES_OPTIONS.test(outside.key))
    return { kind: 'external', key: `${outside.key}.${name}`, opaque: true };
  if (callee.kind === 'external') return callee.key.startsWith('datetime.') ? LOCAL_VALUE : NO_USE;
  const options = linker.calls.asFunction(callee)?.options ?? [];
  if (options.some((option) => hasParameter(option, name))) return LOCAL_VALUE;
  const [only] = options;
  const symbol = only?.symbol.unit.library ? only.symbol.params.find(({ decl }) => decl.name === 'fields') : undefined;
  const fields = only && symbol && linker.settle({ kind: 'variable', symbol, bindings: only.bindings });
  return fields?.kind === 'instance' ? fieldOf(linker, fields.args[1], name, from) : NO_USE;
}

/** The method that runs when an object's property is assigned. */
export function setterOf(linker: Linker, object: Value, name: string, from: Unit): Value {
  const property = object.kind === 'instance' ? linker.members.find(object, name, Space.any, from) : undefined;
  if (property?.kind !== 'variable') return NO_USE;
  const { unit, decl } = property.symbol;
  return decl.extra?.setter === undefined ? NO_USE : symbolValue(linker, unit.symbol(decl.extra.setter));
}
