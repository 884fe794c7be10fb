// What a digest and a sandbox process say to each other. Each message is a length and then a V8 serialization.

import { serialize } from 'node:v8';
import type { Input, Manifest, Output } from '../../../wit/types/interfaces/drsg-preprocess-preprocessor.d.ts';
import type { Failure } from '../../parse/pool.ts';

export type { Failure, Manifest, Output };
export type Options = [name: string, value: string][];

export const HOST = 'drsg:preprocess/host';
export const PREPROCESSOR = 'drsg:preprocess/preprocessor@1.0.0';

/** Language runtimes import these before they run a line. Each gets an inert stand-in. */
const INERT = /^(?:wasi:(?:cli|clocks|filesystem|io|random)\/[a-z-]+|jco:node\/console)$/;

export const isOffered = (name: string): boolean => name === HOST || INERT.test(name);

/** A component as jco takes it apart: core modules, and the JavaScript that joins them. */
export interface Transpiled {
  files: [name: string, bytes: Uint8Array][];
  imports: string[];
  exports: string[];
}

export interface Calls {
  transpile: { args: [component: Uint8Array]; result: Transpiled };
  load: { args: [transpiled: Transpiled]; result: null };
  describe: { args: []; result: Manifest };
  parse: { args: [subject: Input, options: Options]; result: Uint8Array };
  assemble: { args: [partials: Uint8Array[], options: Options]; result: Output };
}

export type Request = { [Name in keyof Calls]: { name: Name; args: Calls[Name]['args'] } }[keyof Calls];

export interface Bounds {
  timeoutMs: number;
  maxOutput: number;
}

export type Outcome<T> = { value: T } | Failure;

/** A call of a host function. The guest waits for its `HostAnswer`. */
export type Question = [name: 'list' | 'read' | 'label', argument: string];
export type HostAnswer = { tag: 'ok'; val: string[] | Uint8Array | string } | { tag: 'err'; val: string };

export const HEADER_BYTES = 4;

export function frame(message: unknown): Buffer {
  const body = serialize(message);
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32LE(body.length);
  return Buffer.concat([header, body]);
}

export const stoppedAfter = (timeoutMs: number): Failure => ({
  reason: `it was stopped after ${Math.round(timeoutMs / 100) / 10} s (plugin_host.timeout)`,
  timedOut: true,
});
