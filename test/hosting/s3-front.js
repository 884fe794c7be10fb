// Runs in workerd, and gives its local R2 bucket as much of S3's API as an operator's commands use for small objects.
const xml = (name, inner) => new Response(`<${name}>${inner}</${name}>`);

export default {
  async fetch(request, { BUCKET }) {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url);
    const key = decodeURIComponent(pathname.split('/').slice(2).join('/'));
    if (searchParams.has('uploads')) return xml('ListMultipartUploadsResult', '');
    if (!key) {
      const { objects } = await BUCKET.list({ prefix: searchParams.get('prefix') });
      const fields = ({ key, size, uploaded, etag }) =>
        `<Key>${key}</Key><Size>${size}</Size><LastModified>${uploaded.toISOString()}</LastModified><ETag>"${etag}"</ETag>`;
      return xml('ListBucketResult', objects.map((each) => `<Contents>${fields(each)}</Contents>`).join(''));
    }
    if (method === 'DELETE') return new Response(await BUCKET.delete(key));
    if (method === 'PUT') {
      const stored = await BUCKET.put(key, await request.arrayBuffer(), { onlyIf: headers });
      return new Response(null, { status: stored ? 200 : 412 });
    }
    const object = await BUCKET.get(key, { range: headers });
    if (!object) return new Response(null, { status: 404 });
    const described = { ETag: object.httpEtag, 'Content-Range': `bytes 0-0/${object.size}` };
    return new Response(object.body, { status: headers.has('Range') ? 206 : 200, headers: described });
  },
};
