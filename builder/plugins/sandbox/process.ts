// The entry of a sandbox process. A guest's calls are synchronous, so it talks to the digest through blocking pipes.
import { readSync, writeSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { createContext, runInContext } from 'node:vm';
import { messageOf } from '../../../src/common/errors.ts';
import { formatSize } from '../../common/size.ts';
import { Component } from './component.ts';
import {
  type Bounds,
  type Failure,
  frame,
  HEADER_BYTES,
  HOST,
  type HostAnswer,
  PREPROCESSOR,
  type Question,
  type Request,
  stoppedAfter,
} from './protocol.ts';
import { loadTranspiler } from './transpiler.ts';
import { inertImports, Log } from './wasi.ts';

type Exports = Record<string, Record<string, ((...args: unknown[]) => unknown) | undefined> | undefined>;

const MAX_PATH = 4_096;
const MAX_MESSAGE = 500;
const MAX_MEMORY = Number(process.argv[2]);

function readExactly(length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  for (let at = 0; at < length; ) {
    const count = readSync(0, bytes, at, length - at, null);
    if (count === 0) process.exit();
    at += count;
  }
  return bytes;
}

const receive = <T>(): T => deserialize(readExactly(readExactly(HEADER_BYTES).readUInt32LE()));

function send(bytes: Buffer): void {
  for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
}

function ask(name: Question[0], argument = ''): HostAnswer {
  if (argument.length > MAX_PATH) return { tag: 'err', val: 'the path is too long' };
  send(frame([name, argument]));
  return receive();
}

const host = {
  list: (suffix: string) => ask('list', suffix),
  read: (path: string) => ask('read', path),
  label: () => ask('label').val,
};

const timer = createContext();

/** V8 has no fuel, but it can interrupt a script. That also ends a spinning guest whose digest was killed. */
function within(timeout: number, run: () => unknown): unknown {
  timer.run = run;
  return runInContext('run()', timer, { timeout });
}

let component: Component | undefined;

async function perform(request: Request, { timeoutMs }: Bounds, log: Log): Promise<unknown> {
  if (request.name === 'transpile') {
    const transpile = await loadTranspiler();
    return within(timeoutMs, () => transpile(...request.args));
  }
  if (request.name === 'load') {
    component = await Component.of(request.args[0].files);
    return null;
  }
  return within(timeoutMs, () => {
    const exports = component?.instantiate(inertImports(log, { [HOST]: host })) as Exports | undefined;
    const run = exports?.[PREPROCESSOR]?.[request.name];
    if (!run) throw new Error(`it does not export ${request.name}`);
    return run(...request.args);
  });
}

function failureOf(error: unknown, { timeoutMs }: Bounds, log: Log): Failure {
  const { code, payload } = Object(error);
  if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return stoppedAfter(timeoutMs);
  const message = (typeof payload === 'string' ? payload : messageOf(error)).slice(0, MAX_MESSAGE);
  const said = String(log) && `; its stderr: ${log}`;
  // Runtimes fail in many ways when they cannot allocate, and few of them say so.
  const held = component?.memoryBytes ?? 0;
  const full = held > MAX_MEMORY / 2 ? `, holding ${formatSize(held)} of plugin_host.max_memory` : '';
  const trap = `it trapped (${message.replace('wasm trap: ', '')})`;
  return { reason: (error instanceof WebAssembly.RuntimeError ? trap : message) + full + said };
}

for (;;) {
  const [request, bounds] = receive<[Request, Bounds]>();
  const log = new Log();
  try {
    const reply = frame({ value: await perform(request, bounds, log) });
    if (reply.length > bounds.maxOutput)
      throw new Error(`its output is larger than plugin_host.max_output (${formatSize(bounds.maxOutput)})`);
    send(reply);
  } catch (error) {
    send(frame(failureOf(error, bounds, log)));
  }
}
