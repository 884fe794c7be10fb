export interface Observer<T> { next(value: T): void; error(error: any): void; complete(): void }
export declare class Subscription {}
export declare class Subscriber<T> extends Subscription { next(value: T): void }
export interface OperatorFunction<T, R> { (source: Observable<T>): Observable<R> }
export type MonoTypeOperatorFunction<T> = OperatorFunction<T, T>;
export type ObservableInput<T> = Observable<T> | Promise<T> | T[];
type Step<T, R> = OperatorFunction<T, R>;
type Same<T> = OperatorFunction<T, T>;
export declare class Observable<T> {
  constructor(start?: (subscriber: Subscriber<T>) => any);
  subscribe(observer?: Observer<T> | ((value: T) => void), ...rest: any[]): Subscription;
  forEach(visit: (value: T) => void): Promise<void>; toPromise(): Promise<T>;
  pipe(): Observable<T>;
  pipe<A>(a: Step<T, A>): Observable<A>;
  pipe<A, B>(a: Step<T, A>, b: Step<A, B>): Observable<B>;
  pipe<A, B, C>(a: Step<T, A>, b: Step<A, B>, c: Step<B, C>): Observable<C>;
  pipe<A, B, C, D>(a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>): Observable<D>;
  pipe<A, B, C, D, E>(a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>, e: Step<D, E>): Observable<E>;
  pipe<A, B, C, D, E, F>(a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>, e: Step<D, E>, f: Step<E, F>): Observable<F>;
  pipe<A, B, C, D, E, F, G>(
    a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>, e: Step<D, E>, f: Step<E, F>, g: Step<F, G>, ...more: any[]
  ): Observable<any>;
}
export declare class Subject<T> extends Observable<T> { next(value: T): void; asObservable(): Observable<T> }
export declare class BehaviorSubject<T> extends Subject<T> { constructor(initial: T); value: T; getValue(): T }
export declare class ReplaySubject<T> extends Subject<T> {}
export declare class AsyncSubject<T> extends Subject<T> {}

export declare const EMPTY: Observable<never>;
export declare function of<T>(...values: T[]): Observable<T>;
export declare function from<T>(input: ObservableInput<T>): Observable<T>;
export declare function defer<T>(make: () => ObservableInput<T>): Observable<T>;
export declare function throwError(error: any): Observable<never>;
export declare function interval(...args: any[]): Observable<number>;
export declare function timer(...args: any[]): Observable<number>;
export declare function fromEvent<T>(...args: any[]): Observable<T>;
export declare function merge(...sources: any[]): Observable<any>;
export declare function combineLatest(...sources: any[]): Observable<any>;
export declare function forkJoin(...sources: any[]): Observable<any>;
export declare function firstValueFrom<T>(source: Observable<T>, config?: any): Promise<T>;
export declare function lastValueFrom<T>(source: Observable<T>, config?: any): Promise<T>;

export declare function map<T, R>(change: (value: T, index: number) => R): Step<T, R>;
export declare function switchMap<T, R>(change: (value: T, index: number) => ObservableInput<R>): Step<T, R>;
export declare function mergeMap<T, R>(change: (value: T, index: number) => ObservableInput<R>): Step<T, R>;
export declare function concatMap<T, R>(change: (value: T, index: number) => ObservableInput<R>): Step<T, R>;
export declare function exhaustMap<T, R>(change: (value: T, index: number) => ObservableInput<R>): Step<T, R>;
export declare function toArray<T>(): Step<T, T[]>;
export declare function pairwise<T>(): Step<T, [T, T]>;
export declare function withLatestFrom<T, O>(other: Observable<O>): Step<T, [T, O]>;
export declare function withLatestFrom<T>(first: any, second: any, ...more: any[]): Step<T, any>;
export declare function tap<T>(observer?: Observer<T> | ((value: T) => void)): Same<T>;
export declare function filter<T>(test: (value: T, index: number) => unknown): Same<T>;
export declare function first<T>(test?: (value: T, index: number) => unknown): Same<T>;
export declare function takeWhile<T>(test: (value: T, index: number) => unknown, inclusive?: boolean): Same<T>;
export declare function skipWhile<T>(test: (value: T, index: number) => unknown): Same<T>;
export declare function distinctUntilChanged<T>(same?: (a: T, b: T) => boolean): Same<T>;
// These two may also emit a stand-by value, but code that compiles uses only the members that T has too.
export declare function catchError<T>(recover: (error: any) => any): Same<T>;
export declare function startWith<T>(...values: any[]): Same<T>;
export declare function take<T>(...args: any[]): Same<T>;
export declare function takeLast<T>(...args: any[]): Same<T>;
export declare function takeUntil<T>(...args: any[]): Same<T>;
export declare function skip<T>(...args: any[]): Same<T>;
export declare function skipUntil<T>(...args: any[]): Same<T>;
export declare function delay<T>(...args: any[]): Same<T>;
export declare function debounceTime<T>(...args: any[]): Same<T>;
export declare function throttleTime<T>(...args: any[]): Same<T>;
export declare function auditTime<T>(...args: any[]): Same<T>;
export declare function timeout<T>(...args: any[]): Same<T>;
export declare function retry<T>(...args: any[]): Same<T>;
export declare function finalize<T>(...args: any[]): Same<T>;
export declare function share<T>(...args: any[]): Same<T>;
export declare function shareReplay<T>(...args: any[]): Same<T>;
export declare function observeOn<T>(...args: any[]): Same<T>;
