export declare function apiClientProxifier<T>(adapter: any, ...rest: any[]): T;
