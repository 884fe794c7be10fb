export declare function observer<T>(component: T): T;
export declare function useLocalObservable<T>(make: () => T, annotations?: any): T;
