export interface RefObject<T> { current: T }
export interface MutableRefObject<T> { current: T }
export type FC<P> = (props: P) => any;
export type FunctionComponent<P> = (props: P) => any;
export type ComponentType<P> = (props: P) => any;
export type PropsWithChildren<P> = P;
export declare class Component<P, S> { constructor(props: P); props: P; state: S; setState(state: S | ((old: S, props: P) => S), done?: any): void }
export declare class PureComponent<P, S> { constructor(props: P); props: P; state: S; setState(state: S | ((old: S, props: P) => S), done?: any): void }
interface ExoticComponent<P> { (props: P): any; displayName: string }
export declare function memo<P>(component: FC<P>, same?: (before: P, after: P) => boolean): ExoticComponent<P>;
export declare function forwardRef<T, P>(render: (props: P, ref: any) => any): ExoticComponent<P>;
// The linker computes these: the props of a component, or the attributes of a tag.
export interface ComponentProps<C> {}
export type ComponentPropsWithRef<C> = ComponentProps<C>;
export type ComponentPropsWithoutRef<C> = ComponentProps<C>;

// A context's default value is seldom the one that is provided, so only a stated type passes through it.
export interface Context<T> { (props: { value: T }); Provider: FC<{ value: T }>; Consumer: FC<{ children: (value: T) => any }> }
export declare function createContext<T>(fallback?: any): Context<T>;
export declare function useContext<T>(context: Context<T>): T;
export declare function use<T>(source: Context<T> | Promise<T>): T;

export type Dispatch<A> = (action: A) => void;
export type SetStateAction<S> = S | ((old: S) => S);
export declare function useState<S>(make: () => S): [S, Dispatch<SetStateAction<S>>];
export declare function useState<S>(initial?: S): [S, Dispatch<SetStateAction<S>>];
export declare function useReducer<S, A>(reducer: (state: S, action: A) => any, ...initial: any[]): [S, Dispatch<A>];
export declare function useMemo<T>(make: () => T, dependencies?: any): T;
export declare function useCallback<T>(callback: T, dependencies?: any): T;
export declare function useRef<T>(initial?: T): RefObject<T>;
export declare function createRef<T>(): RefObject<T>;
export declare function useDeferredValue<T>(value: T): T;
export declare function useSyncExternalStore<T>(subscribe: any, read: () => T, onServer?: any): T;
