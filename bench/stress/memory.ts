// What is live in the Worker's isolate, through V8's inspector.
import { setTimeout as sleep } from 'node:timers/promises';
import { fetch } from 'miniflare';
import type { Edge } from '../../scripts/edge/workerd.ts';

export const MB = 2 ** 20;

/** In MB. */
export interface Memory {
  heap: number;
  buffers: number;
  wasm: number;
  total: number;
}

type Result = Record<string, number> & { result: { objectId: string; value: number } };

interface Inspector {
  call(method: string, params?: object): Promise<Result>;
  contextId?: number;
  close(): void;
}

async function connect(url: string): Promise<Inspector> {
  const { webSocket } = await fetch(url.replace(/^ws/, 'http'), { headers: { Upgrade: 'websocket' } });
  if (!webSocket) throw new Error(`${url} is no inspector`);
  const waiting: ((message: { result: Result; error?: unknown }) => void)[] = [];
  const inspector: Inspector = {
    call: (method, params) =>
      new Promise((resolve, reject) => {
        const id = waiting.push(({ result, error }) =>
          error ? reject(new Error(JSON.stringify(error))) : resolve(result),
        );
        webSocket.send(JSON.stringify({ id, method, params }));
      }),
    close: () => webSocket.close(),
  };
  webSocket.addEventListener('message', ({ data }) => {
    const message = JSON.parse(String(data));
    inspector.contextId ??= message.params?.context?.id;
    waiting[message.id - 1]?.(message);
  });
  webSocket.accept();
  // Enabling it names the context. Left on, it would send every line of the log.
  await inspector.call('Runtime.enable');
  await inspector.call('Runtime.disable');
  return inspector;
}

async function memoryOf({ call, contextId }: Inspector): Promise<Memory> {
  const { result } = await call('Runtime.evaluate', { expression: 'WebAssembly.Memory.prototype', contextId });
  // A query collects garbage first, which local workerd, having no limit on memory, is otherwise slow to do.
  const [, { usedSize = NaN, embedderHeapUsedSize = NaN, backingStorageSize = NaN }] = await Promise.all([
    call('Runtime.queryObjects', { prototypeObjectId: result.objectId }),
    call('Runtime.getHeapUsage'),
  ]);
  const wasm = (await call('Runtime.evaluate', { expression: 'wasmBytes()', contextId })).result.value / MB;
  const [heap, buffers] = [(usedSize + embedderHeapUsedSize) / MB, backingStorageSize / MB];
  return { heap, buffers, wasm, total: heap + buffers + wasm };
}

/** The highest of samples taken `everyMs` apart while `work` runs, and one after it. */
export async function peakDuring<T>(edge: Edge, everyMs: number, work: () => Promise<T>): Promise<[T, Memory]> {
  const inspector = await connect(edge.inspector ?? '');
  let running = true;
  const sample = async (): Promise<Memory> => {
    const samples: Memory[] = [];
    for (; running; await sleep(everyMs)) samples.push(await memoryOf(inspector));
    samples.push(await memoryOf(inspector));
    return samples.reduce((most, each) => (each.total > most.total ? each : most));
  };
  const done = work().finally(() => {
    running = false;
  });
  return Promise.all([done, sample()]).finally(inspector.close);
}
