import { Observable, Subject } from 'rxjs';
export type Type<T> = new (...args: any[]) => T;
// A token cannot be called. The signature lets it stand where a class does, as the maker of a T.
interface Maker<T> { (): T }
export declare class InjectionToken<T> implements Maker<T> {}
export declare function inject<T>(token: Type<T>, options?: any): T;
export declare class Injector { get<T>(token: Type<T>, ...rest: any[]): T }
export declare function forwardRef<T>(get: () => T): T;

export interface Signal<T> { (): T }
export interface WritableSignal<T> extends Signal<T> {
  set(value: T): void; update(change: (value: T) => T): void; asReadonly(): Signal<T>;
}
export interface InputSignal<T> extends Signal<T> {}
export interface ModelSignal<T> extends WritableSignal<T> {}
export declare function signal<T>(initial: T, options?: any): WritableSignal<T>;
export declare function computed<T>(compute: () => T, options?: any): Signal<T>;
export declare function linkedSignal<T>(compute: () => T, options?: any): WritableSignal<T>;
export declare function untracked<T>(read: () => T): T;
export declare function input<T>(initial?: T, options?: any): InputSignal<T>;
export declare namespace input { function required<T>(options?: any): InputSignal<T> }
export declare function model<T>(initial?: T, options?: any): ModelSignal<T>;
export declare namespace model { function required<T>(options?: any): ModelSignal<T> }
export declare function viewChild<T>(locator: Type<T>): Signal<T>;
export declare function viewChild<T>(locator: any, options: { read?: Type<T> }): Signal<T>;
export declare namespace viewChild {
  function required<T>(locator: Type<T>): Signal<T>;
  function required<T>(locator: any, options: { read?: Type<T> }): Signal<T>;
}
export declare function contentChild<T>(locator: Type<T>): Signal<T>;
export declare namespace contentChild { function required<T>(locator: Type<T>): Signal<T> }
export declare function viewChildren<T>(locator: Type<T>): Signal<T[]>;
export declare function contentChildren<T>(locator: Type<T>): Signal<T[]>;

export declare class OutputEmitterRef<T> { emit(value: T): void; subscribe(listener: (value: T) => void) }
export declare function output<T>(options?: any): OutputEmitterRef<T>;
export declare class EventEmitter<T> extends Subject<T> { emit(value?: T): void }
export declare class ElementRef<T> { nativeElement: T }
export declare class ComponentRef<T> { instance: T }
export declare class ViewContainerRef { createComponent<T>(component: Type<T>, options?: any): ComponentRef<T> }
export declare class QueryList<T> implements Iterable<T> {
  first: T; last: T; changes: Observable<any>; get(index: number): T; toArray(): T[];
  forEach(visit: (item: T, index: number) => void): void; map<U>(change: (item: T, index: number) => U): U[];
  find(test: (item: T, index: number) => unknown): T; filter(test: (item: T, index: number) => unknown): T[];
}
