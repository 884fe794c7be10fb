export * as z from 'zod';
export interface ZodType {
  min(...args: any[]): ZodType; max(...args: any[]): ZodType; length(...args: any[]): ZodType; email(...args: any[]): ZodType;
  url(...args: any[]): ZodType; uuid(...args: any[]): ZodType; regex(...args: any[]): ZodType; trim(...args: any[]): ZodType;
  int(...args: any[]): ZodType; positive(...args: any[]): ZodType; nonnegative(...args: any[]): ZodType;
  optional(...args: any[]): ZodType; nullable(...args: any[]): ZodType; nullish(...args: any[]): ZodType;
  default(...args: any[]): ZodType; refine(...args: any[]): ZodType; superRefine(...args: any[]): ZodType;
  transform(...args: any[]): ZodType; or(...args: any[]): ZodType; and(...args: any[]): ZodType; extend(...args: any[]): ZodType;
  pick(...args: any[]): ZodType; omit(...args: any[]): ZodType; partial(...args: any[]): ZodType; strict(...args: any[]): ZodType;
  array(...args: any[]): ZodType; describe(...args: any[]): ZodType;
}
export declare function string(...args: any[]): ZodType;
export declare function number(...args: any[]): ZodType;
export declare function boolean(...args: any[]): ZodType;
export declare function date(...args: any[]): ZodType;
export declare function object(...args: any[]): ZodType;
export declare function array(...args: any[]): ZodType;
export declare function union(...args: any[]): ZodType;
export declare function literal(...args: any[]): ZodType;
export declare function record(...args: any[]): ZodType;
export declare function email(...args: any[]): ZodType;
export declare function url(...args: any[]): ZodType;
export declare function uuid(...args: any[]): ZodType;
