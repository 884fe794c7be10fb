export declare function expect<T>(actual?: T, message?: any): expect.Matchers<T>;
