// world drsg:preprocess/plugin@1.0.0
export type * as DrsgPreprocessHost100 from './interfaces/drsg-preprocess-host.js'; // import drsg:preprocess/host@1.0.0
export * as preprocessor from './interfaces/drsg-preprocess-preprocessor.js'; // export drsg:preprocess/preprocessor@1.0.0
/** Permanently stop this instance and dispose guest-owned host resources. */
export const _util: { stop(): void; whenIdle(): Promise<void>;  /** Test whether a value is a declared WIT result error from this instance. */
isComponentError(value: unknown): value is Error & { readonly payload: unknown }; };
