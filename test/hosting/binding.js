// Runs in workerd in front of the Worker, and gives it MinIO's bucket as its R2 binding. A header chooses the prefix.
import worker from './worker.js';

function bucketAt(url) {
  async function get(key, { range } = {}, method = 'GET') {
    const headers = range ? { Range: `bytes=${range.offset}-${range.offset + range.length - 1}` } : {};
    const response = await fetch(`${url}/${key}`, { method, headers });
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const size = Number(response.headers.get('Content-Range')?.split('/')[1] ?? response.headers.get('Content-Length'));
    return { size, etag: response.headers.get('ETag'), arrayBuffer: () => response.arrayBuffer() };
  }
  async function list({ prefix }) {
    const xml = await (await fetch(`${url}?list-type=2&prefix=${prefix}`)).text();
    return { objects: Array.from(xml.matchAll(/<Key>(.*?)<\/Key>/g), ([, key]) => ({ key })) };
  }
  return { get, list, head: (key) => get(key, {}, 'HEAD') };
}

export default {
  fetch(request, env, context) {
    const bindings = { BUCKET: bucketAt(env.BUCKET_URL), EDGEPLANE_PREFIX: request.headers.get('Prefix') };
    return worker.fetch(request, { ...env, ...bindings }, context);
  },
};
