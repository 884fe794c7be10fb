// Runs in workerd, in front of the bundle. A request's Test-Conditions header spoils its reads of R2 and changes the
// Worker's variables; the reply's Test-Costs header counts its calls.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memories.push(...Object.values(this.exports).filter((each) => each instanceof WebAssembly.Memory));
  }
};
globalThis.wasmBytes = () => memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);
const { default: worker } = await import('./worker.js');

const withBytes = async (object, change) => {
  const bytes = change(new Uint8Array(await object.arrayBuffer()));
  return { etag: object.etag, size: object.size, checksums: object.checksums, arrayBuffer: async () => bytes.buffer };
};

const FAULTS = {
  fail: () => Promise.reject(new Error('We encountered an internal error')),
  stall: () => new Promise(() => {}),
  short: (object) => withBytes(object, (bytes) => bytes.slice(0, Math.floor(Math.random() * bytes.length))),
  flip: (object) =>
    withBytes(object, (bytes) => {
      bytes[Math.floor(Math.random() * bytes.length)] ^= 1 << Math.floor(Math.random() * 8);
      return bytes;
    }),
};

/** The reading half of an R2 binding, over the server of bench/organisation/bucket.ts. */
function bucketAt(url) {
  const call = (asked) => fetch(`${url}/?${new URLSearchParams(JSON.parse(JSON.stringify(asked)))}`);
  async function get(key, { range } = {}) {
    const response = await call({ key, ...range });
    const bytes = await response.arrayBuffer();
    return response.ok ? { size: Number(response.headers.get('Size')), arrayBuffer: async () => bytes } : null;
  }
  return { get, head: (key) => get(key, { range: { length: 0 } }), list: async (asked) => (await call(asked)).json() };
}

export default {
  async fetch(request, env, context) {
    const { variables, fault, share = 1, latencyMs } = JSON.parse(request.headers.get('Test-Conditions') ?? '{}');
    const costs = { calls: 0, bytes: 0, faults: 0 };
    const bucket = env.TEST_BUCKET_URL ? bucketAt(env.TEST_BUCKET_URL) : env.BUCKET;
    const counted =
      (method) =>
      async (...args) => {
        costs.calls++;
        if (latencyMs) await new Promise((resolve) => setTimeout(resolve, latencyMs));
        const result = await bucket[method](...args);
        if (method !== 'get' || !result) return result;
        costs.bytes += args[1]?.range?.length ?? result.size;
        if (!fault || Math.random() >= share) return result;
        costs.faults++;
        return FAULTS[fault](result);
      };
    const BUCKET = { get: counted('get'), head: counted('head'), list: counted('list') };
    const response = await worker.fetch(request, { ...env, ...variables, BUCKET }, context);
    response.headers.set('Test-Costs', JSON.stringify(costs));
    return response;
  },
};
