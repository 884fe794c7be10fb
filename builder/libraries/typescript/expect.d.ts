// The assertions that Jest, Vitest and Jasmine share. A tree may add matchers of its own, so no other is taken to exist.
declare function expect<T>(actual?: T, message?: any): expect.Matchers<T>;
declare namespace expect { interface Matchers<T> {
  not: Matchers<T>; resolves: Matchers<any>; rejects: Matchers<any>;
  // The keys of what is expected are compared with the actual value's members.
  toEqual(expected: T); toStrictEqual(expected: T); toMatchObject(expected: T);
  toBe(...args: any[]); toMatch(...args: any[]);
  toMatchSnapshot(...args: any[]); toMatchInlineSnapshot(...args: any[]);
  toContain(...args: any[]); toContainEqual(...args: any[]); toHaveLength(...args: any[]); toHaveProperty(...args: any[]);
  toThrow(...args: any[]); toThrowError(...args: any[]); toBeNull(...args: any[]); toBeDefined(...args: any[]);
  toBeUndefined(...args: any[]); toBeTruthy(...args: any[]); toBeFalsy(...args: any[]); toBeInstanceOf(...args: any[]);
  toBeCloseTo(...args: any[]); toBeGreaterThan(...args: any[]); toBeGreaterThanOrEqual(...args: any[]);
  toBeLessThan(...args: any[]); toBeLessThanOrEqual(...args: any[]); toHaveBeenCalled(...args: any[]);
  toHaveBeenCalledTimes(...args: any[]); toHaveBeenCalledWith(...args: any[]); toHaveBeenLastCalledWith(...args: any[]);
  toHaveBeenNthCalledWith(...args: any[]);
} }
