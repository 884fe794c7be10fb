// Runs in workerd, in front of the bundle. It slows R2 down, and reports the longest chain of reads in a header.
import worker from './worker.js';

const LATENCY_MS = 30;

export default {
  async fetch(request, env, context) {
    let [depth, bytes] = [0, 0];
    const counted =
      (method) =>
      async (...args) => {
        const mine = depth + 1;
        const [result] = await Promise.all([
          env.BUCKET[method](...args),
          new Promise((resolve) => setTimeout(resolve, LATENCY_MS)),
        ]);
        depth = Math.max(depth, mine);
        if (method === 'get') bytes += args[1]?.range?.length ?? result?.size ?? 0;
        return result;
      };
    // A changed variable makes the Worker start afresh, with empty caches.
    const changes = JSON.parse(request.headers.get('Test-Variables') ?? '{}');
    const response = await worker.fetch(
      request,
      { ...env, ...changes, BUCKET: { get: counted('get'), head: counted('head'), list: counted('list') } },
      context,
    );
    response.headers.set('Test-Reads', JSON.stringify({ depth, bytes }));
    return response;
  },
};
