const ARRAY_METHODS = `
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
  values(): Iterator<T>; keys(): Iterator<number>; entries(): Iterator<[number, T]>;`;

const STRING_RESULTS = `at charAt concat normalize padEnd padStart repeat replace replaceAll slice substr substring
  toLowerCase toString toUpperCase trim trimEnd trimStart`.split(/\s+/);

/** Only what carries a type from one call to the next. Any other member is taken to exist. */
export const LIBRARY = `
interface Iterable<T> {}
interface Iterator<T> extends Iterable<T> { next(): { value: T; done: boolean }; toArray(): T[] }
type IterableIterator<T> = Iterator<T>; type Generator<T> = Iterator<T>; type ArrayLike<T> = T[];
interface AsyncIterable<T> extends Iterable<T> {}
type AsyncIterableIterator<T> = AsyncIterable<T>; type AsyncGenerator<T> = AsyncIterable<T>;
declare class Array<T> implements Iterable<T> {
  static from<U>(items: Iterable<U>): U[];
  static from<U, V>(items: Iterable<U>, change: (item: U, index: number) => V): V[];
  static isArray(value: any): value is any[];
  ${ARRAY_METHODS}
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
  ${STRING_RESULTS.map((name) => `${name}(...args: any[]): string;`).join(' ')}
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
`;

/** A context's default value is seldom the one that is provided, so only a stated type passes through it. */
const REACT = `
export interface RefObject<T> { current: T }
export interface MutableRefObject<T> { current: T }
export interface Context<T> {}
export type FC<P> = (props: P) => any;
export type FunctionComponent<P> = (props: P) => any;
export type PropsWithChildren<P> = P;
export declare class Component<P, S> { props: P; state: S }
export declare class PureComponent<P, S> { props: P; state: S }
export declare function createContext<T>(fallback?: any): Context<T>;
export declare function useContext<T>(context: Context<T>): T;
export declare function useMemo<T>(make: () => T, dependencies?: any): T;
export declare function useRef<T>(initial?: T): RefObject<T>;
export declare function useState<S>(make: () => S): [S, any];
export declare function useState<S>(initial?: S): [S, any];
export declare function forwardRef<T, P>(render: (props: P, ref: any) => any);
`;

/** Packages that hand the tree's own values back to it, each in a file named as it is imported. */
export const PACKAGE_STUBS: Readonly<Record<string, string>> = { 'react.d.ts': REACT };

const GLOBALS = new Set(
  `AbortController AbortSignal AggregateError ArrayBuffer Atomics Audio BigInt BigInt64Array BigUint64Array Blob
  BroadcastChannel Buffer Bun CSS DOMException DOMParser DataView Deno Document Element EvalError Event EventSource
  EventTarget File FileReader FinalizationRegistry Float32Array Float64Array FormData Headers Image Int16Array Int32Array
  Int8Array IntersectionObserver Intl Math MessageChannel MessagePort MutationObserver Node NodeJS Notification
  PerformanceObserver Proxy RangeError ReadableStream ReferenceError Reflect Request RequestInit ResizeObserver Response
  SharedArrayBuffer Storage Symbol SyntaxError TextDecoder TextEncoder TransformStream TypeError URIError URL
  URLSearchParams Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakSet WebAssembly WebSocket Window Worker
  WritableStream XMLHttpRequest addEventListener alert atob btoa caches cancelAnimationFrame clearImmediate clearInterval
  clearTimeout confirm console crypto customElements decodeURI decodeURIComponent document encodeURI encodeURIComponent
  escape eval fetch getComputedStyle global globalThis history import.meta indexedDB isFinite isNaN localStorage location
  matchMedia module navigator parseFloat parseInt performance process prompt queueMicrotask removeEventListener
  requestAnimationFrame requestIdleCallback require self sessionStorage setImmediate setInterval setTimeout
  structuredClone unescape window
  AudioContext CSSStyleDeclaration CanvasRenderingContext2D ClipboardItem CompressionStream Console Crypto DOMMatrix DOMRect
  DataTransfer DecompressionStream FontFace FontFaceSet History ImageData ImportMeta Location MediaDevices MediaRecorder
  MediaStream Navigator OffscreenCanvas Path2D Performance RTCPeerConnection Screen ServiceWorkerRegistration ShadowRoot
  TextDecoderStream TextEncoderStream WebGL2RenderingContext WebGLRenderingContext createImageBitmap
  after afterAll afterEach assertType before beforeAll beforeEach cy describe expect expectTypeOf it jest test vi`.split(
    /\s+/,
  ),
);

/** Whether browsers, servers or test runners provide a name. */
export const isRuntimeGlobal = (name: string): boolean =>
  GLOBALS.has(name) ||
  /^(?:HTML|SVG)\w*Element$|^(?:Clipboard|Custom|Drag|Error|Focus|Input|Keyboard|Message|Mouse|Pointer|Touch|Wheel)Event$/.test(
    name,
  );
