export const HOST = 'drsg:preprocess/host';
export const PREPROCESSOR = 'drsg:preprocess/preprocessor@1.0.0';

/** Language runtimes import these before they run a line. Each gets an inert stand-in. */
const INERT = /^(?:wasi:(?:cli|clocks|filesystem|io|random)\/[a-z-]+|jco:node\/console)$/;

export const isOffered = (name: string): boolean => name === HOST || INERT.test(name);
