// What PHP's front end and its rules agree on. Full names are spelled with dots, so `App\Models\User` is the term
// `member(import("App.Models"), "User")`, and its key is `App.Models.User`.
import { Space, type TermId } from '../../../facts/facts.ts';

/** A class may have a method, a property and a constant of one name, and a namespace a class, a function and a constant. */
export const Sought = {
  class: Space.type,
  function: Space.method,
  property: Space.value,
  constant: Space.macro,
} as const;

/** Starts the specifier of an included file: `file:./a.php` is beside the includer, and `file:a.php` is on the path. */
export const FILE = 'file:';

/** The stub that stands for every array. Its one type argument is the type of the array's values. */
export const ARRAY = 'ArrayOf';

declare module '../../../facts/facts.ts' {
  interface Operations {
    /** `[item]`: an array of such items. */
    'php:array': true;
    /** `[array, item]`: the array once the item is stored in it. */
    'php:put': true;
    /** `[key, value]`, within a `spread`: an entry of an array literal whose key is no plain string. */
    'php:pair': true;
    /** `[object]`: its class, as `static`, `$x::class` and `class-string<T>` give it. */
    'php:class': true;
    /** `[value, type]`: the value where `instanceof` holds, and where it does not. */
    'php:is': true;
    'php:isNot': true;
    /** `[documented, declared]`: a docblock's type, as far as the declared type bears it out. */
    'php:documented': true;
    /** `[receiver]`: the method that the text names, as in `[$this, 'save']`, if the receiver has one. */
    'php:callable': true;
    /** `[receiver]`: the same for a mock's `method('save')`, whose receiver says what is mocked. */
    'php:mocked': true;
    /** `[callee]`: the promoted property that a named argument sets. The text is the name. */
    'php:named': true;
    /** No operands: a member whose name only run time knows, as in `$this->$name()`. */
    'php:computed': true;
    /** `[class]`: the class, if the constructor that `new` runs is one that it inherits from the tree. */
    'php:heir': true;
  }

  interface Extra {
    /** On a class, a function or a constant that is no member: its namespace, which is empty for the global one. */
    phpNamespace?: string;
    /** On a class: which of its `bases` is its parent, which are its traits, and which its interfaces. */
    phpBases?: { parent?: TermId; traits: TermId[]; interfaces: TermId[] };
    /** On a class: the full names of its traits and interfaces, which tell what kind of thing an outside name is. */
    phpRoles?: [name: string, role: 'trait' | 'interface'][];
    /** On a module: its assignments to properties that their own classes do not declare in this file. */
    phpWrites?: [name: string, target: TermId, value: TermId][];
    /** On a module: the bases that it gives to Pest's tests in these folders, or with no folders, to its own. */
    phpPestUses?: { bases: TermId[]; folders?: string[] }[];
    /** On a type without a name: it is `$this` in a file's Pest tests. */
    phpPestCase?: boolean;
    /** On a class: what its `@mixin` tags name. */
    phpMixins?: TermId[];
    /** On a member: only a `@method` or `@property` tag declares it. */
    phpMagic?: boolean;
    /** On an unnamed type parameter: it stands for the intersection of its `bases`. */
    phpIntersection?: boolean;
  }
}
