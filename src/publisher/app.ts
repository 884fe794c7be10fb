// The routes of the publishing Worker. Each takes a CI job's OIDC token, and reaches that job's own plane alone.
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { EdgeplaneError, messageOf } from '../common/errors.ts';
import { UPLOAD_PART_BYTES } from '../format/changes/publisher.ts';
import { snapshotsOf } from '../format/layout.ts';
import type { Catalog, Store } from '../format/store.ts';
import { namesIn, namesQuestionSchema } from './attached.ts';
import type { PublisherBucket, Upload } from './bucket.ts';
import { changeCatalog, enter, enteringSchema, ownCatalog, planeFor, refSchema, sha256Schema } from './catalog.ts';
import type { Job } from './job.ts';
import { Refusal } from './refusal.ts';
import { withoutRef } from './rules.ts';
import { type Trust, verifyJob } from './trust.ts';

/** One write to R2 takes just under 5 GiB, and a finished upload is written as one. */
const MAX_PARTS = 639;

export interface Services {
  bucket: PublisherBucket;
  trust(): Trust;
  store: Store;
}

type Env = { Bindings: Services; Variables: { job: Job; catalog: Catalog } };

const whole = z.coerce.number().int().min(0);
const staged = z.object({ name: z.string().regex(/^[0-9a-f]{16}$/), id: z.string().min(1) });
const partNumber = whole.min(1).max(MAX_PARTS);
const ending = staged.extend({
  file: z.string(),
  sha256: sha256Schema,
  parts: z.array(z.object({ partNumber, etag: z.string() })).min(1),
});

function parsed<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const [issue] = error.issues;
  throw new Refusal(400, `The request's ${issue?.path.join('.') || 'content'} is wrong: ${issue?.message}.`);
}

const bodyOf = async <T>(c: Context<Env>, schema: z.ZodType<T>): Promise<T> =>
  parsed(schema, await c.req.json().catch(() => undefined));

/** Content is streamed to R2, so that many uploads at once do not fill the isolate. R2 must be told its length. */
function streamOf({ req }: Context<Env>): Upload {
  if (req.raw.body && req.header('Content-Length')) return req.raw.body as unknown as Upload;
  throw new Refusal(411, 'Send the content with its Content-Length.');
}

/** A snapshot's name holds the first 16 digits of its hash, and a guide's the first 8 of its own. */
const FILE = /^[0-9a-f]{40,64}-([0-9a-f]{16})(?:\.patch)?(?:\.\d{1,6})?(?:\.db|-([0-9a-f]{8})\.guide)$/;

/** The key of a file of the job's plane. With `sha256`, its name must be that of content with this hash. */
function keyOf(c: Context<Env>, file: string, sha256?: string): string {
  const [, own, digits = own] = FILE.exec(file) ?? [];
  if (!digits) throw new Refusal(400, 'That is not the name of a snapshot or of a guide.');
  if (sha256 && !sha256.startsWith(digits)) throw new Refusal(400, `${file} is the name of other content.`);
  return snapshotsOf(c.var.catalog.plane) + file;
}

const plane = new Hono<Env>()
  .get('/catalog', (c) => c.json(c.var.catalog))
  .get('/files/:file/size', async (c) =>
    c.json({ size: await c.env.bucket.objects.size(keyOf(c, c.req.param('file'))) }),
  )
  .get('/files/:file', async (c) => {
    const { offset, length } = parsed(
      z.object({ offset: whole, length: whole.min(1).max(UPLOAD_PART_BYTES) }),
      c.req.query(),
    );
    const part = await c.env.bucket.objects.range(keyOf(c, c.req.param('file')), offset, length);
    if (!part) throw new Refusal(404, 'There is no such file.');
    return c.body(part.bytes as Uint8Array<ArrayBuffer>, 200, { 'Edgeplane-Size': String(part.size) });
  })
  .put('/files/:file', async (c) => {
    const { sha256 } = parsed(z.object({ sha256: sha256Schema }), c.req.query());
    await c.env.bucket.create(keyOf(c, c.req.param('file'), sha256), streamOf(c), sha256);
    return c.json({});
  })
  .post('/uploads', async (c) => c.json(await c.env.bucket.begin(c.var.catalog.plane)))
  .put('/uploads/part', async (c) => {
    const { number, ...upload } = parsed(staged.extend({ number: partNumber }), c.req.query());
    return c.json(await c.env.bucket.addPart(c.var.catalog.plane, upload, number, streamOf(c)));
  })
  .post('/uploads/finish', async (c) => {
    const { file, sha256, parts, ...upload } = await bodyOf(c, ending);
    await c.env.bucket.finish(c.var.catalog.plane, upload, parts, keyOf(c, file, sha256), sha256);
    return c.json({});
  })
  .post('/enter', async (c) =>
    c.json(await enter(c.env.bucket, c.var.job, c.var.catalog, await bodyOf(c, enteringSchema))),
  )
  .post('/drop', async (c) => {
    const [{ job, catalog }, ref] = [c.var, await bodyOf(c, refSchema)];
    return c.json(await changeCatalog(c.env.bucket.objects, job, catalog.plane, (now) => withoutRef(job, now, ref)));
  })
  .post('/attached/:other/lookup', async (c) => {
    const question = await bodyOf(c, namesQuestionSchema);
    return c.json(await namesIn(c.env.store, c.var.catalog, c.req.param('other'), question));
  });

/** A job tries again after a 429 or a 503, and after nothing else. */
function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof EdgeplaneError)
    return new Refusal(error.kind === 'unavailable' ? 503 : error.kind === 'not-found' ? 404 : 409, error.message);
  // R2 takes one write a second to a key, and has this code for the others.
  return new Refusal(/\(10058\)$/.test(messageOf(error)) ? 429 : 503, `Storage failed: ${messageOf(error)}`);
}

export const app = new Hono<Env>()
  .use(async (c, next) => {
    await next();
    const { method, path } = c.req;
    const job: Job | undefined = c.get('job');
    console.log(JSON.stringify({ method, path, status: c.res.status, repository: job?.path, run: job?.order }));
  })
  .get('/health', (c) => c.json({ service: 'edgeplane-publisher', audience: c.env.trust().audience }))
  .use(async (c, next) => {
    c.header('Cache-Control', 'no-store');
    const token = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    c.set('job', await verifyJob(c.env.trust(), token ?? ''));
    await next();
  })
  .use(
    bodyLimit({
      maxSize: UPLOAD_PART_BYTES,
      onError() {
        throw new Refusal(413, `A request may hold ${UPLOAD_PART_BYTES} bytes. Send more in parts of that size.`);
      },
    }),
  )
  .post('/v1/job', async (c) => {
    const { known } = await bodyOf(c, z.object({ known: z.string().optional() }));
    return c.json({ plane: await planeFor(c.env.bucket.objects, c.var.job, known) });
  })
  .use('/v1/planes/:plane/*', async (c, next) => {
    c.set('catalog', await ownCatalog(c.env.bucket.objects, c.var.job, c.req.param('plane')));
    await next();
  })
  .route('/v1/planes/:plane', plane)
  .notFound(() => {
    throw new Refusal(404, 'There is no such route.');
  })
  .onError((error, c) => {
    const { status, message } = asRefusal(error);
    return c.json({ error: { message } }, status);
  });
