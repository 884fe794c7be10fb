// The assertions that Jest, Vitest and Jasmine share. A tree may add matchers of its own, so no other is taken to exist.
declare function expect(actual?: any, message?: any): expect.Matchers;
declare namespace expect { interface Matchers {
  not: Matchers; resolves: Matchers; rejects: Matchers;
  toBe(...args: any[]); toEqual(...args: any[]); toStrictEqual(...args: any[]); toMatch(...args: any[]);
  toMatchObject(...args: any[]); toMatchSnapshot(...args: any[]); toMatchInlineSnapshot(...args: any[]);
  toContain(...args: any[]); toContainEqual(...args: any[]); toHaveLength(...args: any[]); toHaveProperty(...args: any[]);
  toThrow(...args: any[]); toThrowError(...args: any[]); toBeNull(...args: any[]); toBeDefined(...args: any[]);
  toBeUndefined(...args: any[]); toBeTruthy(...args: any[]); toBeFalsy(...args: any[]); toBeInstanceOf(...args: any[]);
  toBeCloseTo(...args: any[]); toBeGreaterThan(...args: any[]); toBeGreaterThanOrEqual(...args: any[]);
  toBeLessThan(...args: any[]); toBeLessThanOrEqual(...args: any[]); toHaveBeenCalled(...args: any[]);
  toHaveBeenCalledTimes(...args: any[]); toHaveBeenCalledWith(...args: any[]); toHaveBeenLastCalledWith(...args: any[]);
  toHaveBeenNthCalledWith(...args: any[]);
} }
