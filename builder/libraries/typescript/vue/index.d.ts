export interface Ref<T> { value: T }
export type ComputedRef<T> = Ref<T>; export type ShallowRef<T> = Ref<T>; export type WritableComputedRef<T> = Ref<T>;
export declare function ref<T>(value?: T): Ref<T>;
export declare function shallowRef<T>(value?: T): Ref<T>;
export declare function computed<T>(get: () => T): Ref<T>;
export declare function reactive<T>(value: T): T;
export declare function readonly<T>(value: T): T;
export declare function toRaw<T>(value: T): T;
export declare function markRaw<T>(value: T): T;
export declare function unref<T>(value: Ref<T> | T): T;
export declare function defineProps<T>(declared?: any): T;
export declare function withDefaults<T>(props: T, defaults: any): T;
export declare function defineModel<T>(...args: any[]): Ref<T>;
