export declare function registerAs<T>(token: string, make: () => T | Promise<T>): () => T;
export type ConfigType<F> = ReturnType<F>;
