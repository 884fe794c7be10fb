// A context's default value is seldom the one that is provided, so only a stated type passes through it.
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
