// JavaScript's own types, as far as they carry a type from one call to the next. Any other member is taken to exist.
interface Iterable<T> {}
interface Iterator<T> extends Iterable<T> { next(): { value: T; done: boolean }; toArray(): T[] }
type IterableIterator<T> = Iterator<T>; type Generator<T> = Iterator<T>; type ArrayLike<T> = T[];
interface AsyncIterable<T> extends Iterable<T> {}
type AsyncIterableIterator<T> = AsyncIterable<T>; type AsyncGenerator<T> = AsyncIterable<T>;
declare class Array<T> implements Iterable<T> {
  static from<U>(items: Iterable<U>): U[];
  static from<U, V>(items: Iterable<U>, change: (item: U, index: number) => V): V[];
  static isArray(value: any): value is any[];
  at(index: number): T; pop(): T; shift(): T; join(separator?: string): string; length: number;
  concat(...items: any[]): T[]; slice(start?: number, end?: number): T[]; splice(...args: any[]): T[];
  reverse(): T[]; toReversed(): T[];
  sort(compare?: (a: T, b: T) => number): T[]; toSorted(compare?: (a: T, b: T) => number): T[];
  push(...items: T[]): number; unshift(...items: T[]): number;
  forEach(visit: (item: T, index: number) => void): void;
  map<U>(change: (item: T, index: number) => U): U[];
  flatMap<U>(change: (item: T, index: number) => U | U[]): U[];
  filter(test: (item: T, index: number) => unknown): T[];
  find(test: (item: T, index: number) => unknown): T; findLast(test: (item: T, index: number) => unknown): T;
  findIndex(test: (item: T, index: number) => unknown): number;
  some(test: (item: T, index: number) => unknown): boolean; every(test: (item: T, index: number) => unknown): boolean;
  reduce(step: (sum: T, item: T, index: number) => T): T;
  reduce<U>(step: (sum: U, item: T, index: number) => any, start: U): U;
  values(): Iterator<T>; keys(): Iterator<number>; entries(): Iterator<[number, T]>;
}
type ReadonlyArray<T> = T[];
declare class Promise<T> {
  constructor(start: (resolve: (value: any) => void, reject: (reason: any) => void) => void);
  static resolve<U>(value?: U | Promise<U>): Promise<U>;
  static reject(reason?: any): Promise<never>;
  static all<U>(values: Iterable<U | Promise<U>>): Promise<U[]>;
  static race<U>(values: Iterable<U | Promise<U>>): Promise<U>;
  then<U>(next?: (value: T) => U | Promise<U>, failed?: (reason: any) => any): Promise<U>;
  catch<U>(failed: (reason: any) => U | Promise<U>): Promise<T | U>;
  finally(done: () => void): Promise<T>;
}
type PromiseLike<T> = Promise<T>;
declare class Map<K, V> implements Iterable<[K, V]> {
  get(key: K): V; set(key: K, value: V): this; forEach(visit: (value: V, key: K) => void): void;
  keys(): Iterator<K>; values(): Iterator<V>; entries(): Iterator<[K, V]>;
}
type ReadonlyMap<K, V> = Map<K, V>;
declare class WeakMap<K, V> { get(key: K): V; set(key: K, value: V): this }
declare class Set<T> implements Iterable<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this; forEach(visit: (item: T) => void): void; keys(): Iterator<T>; values(): Iterator<T>;
}
type ReadonlySet<T> = Set<T>;
declare class WeakRef<T> { constructor(target: T); deref(): T }
declare class Object {
  static keys(of: any): string[];
  static values<V>(of: Record<string, V>): V[];
  static entries<V>(of: Record<string, V>): [string, V][];
  static freeze<T>(value: T): T; static seal<T>(value: T): T;
  static assign<A, B = never, C = never>(target: A, source?: B, more?: C): C & B & A;
}
declare class String {
  at(...args: any[]): string; charAt(...args: any[]): string; concat(...args: any[]): string; normalize(...args: any[]): string; padEnd(...args: any[]): string;
  padStart(...args: any[]): string; repeat(...args: any[]): string; replace(...args: any[]): string; replaceAll(...args: any[]): string;
  slice(...args: any[]): string; substr(...args: any[]): string; substring(...args: any[]): string; toLowerCase(...args: any[]): string;
  toString(...args: any[]): string; toUpperCase(...args: any[]): string; trim(...args: any[]): string; trimEnd(...args: any[]): string;
  trimStart(...args: any[]): string;
  split(...args: any[]): string[]; match(pattern: any): string[]; length: number;
}
declare class Number { toFixed(digits?: number): string; toString(radix?: number): string }
declare class Boolean {}
declare class Function {}
declare class RegExp { exec(text: string): string[] }
declare class Date { toISOString(): string }
declare class Error { message: string; name: string; stack: string }
declare class JSON { static stringify(...args: any[]): string }
interface Record<K, V> { [key: string]: V }
type Partial<T> = T; type Required<T> = T; type Readonly<T> = T; type NonNullable<T> = T; type NoInfer<T> = T;
type Pick<T, K> = T; type Omit<T, K> = T; type Exclude<T, U> = T; type Extract<T, U> = T;
interface Awaited<T> {} interface ReturnType<T> {} interface InstanceType<T> {}
// What the handler of a built-in JSX element is given.
interface EventElement { value: any; checked: any; name: any; id: any; type: any; files: any; dataset: any; style: any }
interface ElementEvent { target: EventElement; currentTarget: EventElement; key: any; code: any; type: any }
type ElementEventHandler = (event: ElementEvent) => any;
