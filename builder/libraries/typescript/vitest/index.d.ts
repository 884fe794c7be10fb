type Matchers = expect.Matchers;
export declare function expect(actual?: any, message?: any): Matchers;
