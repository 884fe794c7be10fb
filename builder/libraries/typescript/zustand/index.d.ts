type SetState<T> = (changes: T | ((state: T) => T), ...rest: any[]) => void;
export type StateCreator<T> = (set: SetState<T>, get: () => T, store: any) => T;
export interface StoreApi<T> { getState(): T; setState(changes: T | ((state: T) => T), ...rest: any[]): void }
interface BoundStore<T> extends StoreApi<T> { (): T; <U>(select: (state: T) => U): U }
export declare function create<T>(): (make: StateCreator<T>) => BoundStore<T>;
export declare function create<T>(make: StateCreator<T>): BoundStore<T>;
