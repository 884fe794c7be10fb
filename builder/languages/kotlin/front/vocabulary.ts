// What the front end and the rules agree on.
import { capitalized } from '../../../common/capitalized.ts';
import { Space } from '../../../facts/facts.ts';

export const COMPANION = '<companion>';
/** Marks the look-up of a property that is assigned to, which in a Java class is its setter. */
export const ASSIGNED = Space.macro;

/**
 * One import brings in a type and also the functions and properties of that name. These suffixes of a specifier say
 * which is meant.
 */
export const ONLY_TYPE = ' type';
export const NO_TYPE = ' value';

/** `isOpen` is read by `isOpen()` and written by `setOpen`. */
export const accessorNames = (name: string): [getter: string, setter: string] =>
  /^is[^a-z]/.test(name) ? [name, `set${name.slice(2)}`] : [`get${capitalized(name)}`, `set${capitalized(name)}`];
