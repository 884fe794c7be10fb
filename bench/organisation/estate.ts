// An organisation's store: thirty real repositories, and as many small services as make up the number.
//
// A digest of each service would take an hour, so one is digested and the others are copies of its file, with its name, the
// name of the service that it calls, and its commits replaced by others of the same length. So each has endpoints, an image
// and a history of its own. Their source text is deflated, and stays the same.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { sha256Of } from '../../builder/common/checksums.ts';
import { digest } from '../../builder/digest/index.ts';
import { Pool } from '../../builder/parse/pool.ts';
import { makeRepository } from '../../scripts/demo/repository.ts';
import { encodeCatalog, parseCatalog } from '../../src/format/catalog.ts';
import { BLOCK_SIZE, decodeGuide, encodeGuide, type Guide } from '../../src/format/guide.ts';
import { deflatePages, packPage, pagesOf } from '../../src/format/guide-pages.ts';
import { catalogKey, guideKey, snapshotKey } from '../../src/format/layout.ts';
import type { Catalog, SnapshotEntry } from '../../src/format/store.ts';
import { cloneOf } from '../clones.ts';
import { REAL } from './repositories.ts';

const [OWN, CALLED] = ['svc00000', 'svc99999'];
const SHA_DIGITS = 12;

export const serviceName = (number: number): string => `svc${String(number).padStart(5, '0')}`;

const ROUTES = ['items', 'events', 'reports', 'settings'].map(
  (name) => `@app.get("/${OWN}/${name}/{id}")\ndef get_${name}(id: str):\n    return load(id)\n`,
);
const FILES = {
  'app.py': ['import requests\nfrom fastapi import FastAPI\n\napp = FastAPI()\n', ...ROUTES].join('\n\n'),
  Dockerfile: 'FROM python:3.12\nCOPY . .\nCMD ["uvicorn", "app:app"]\n',
};
const LOAD = `def load(id):\n    return requests.get(f"http://${CALLED}/${CALLED}/items/{id}")\n`;

const manifestOf = (sha: string): string =>
  JSON.stringify({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: OWN },
    spec: { template: { spec: { containers: [{ name: OWN, image: `registry.example.com/${OWN}:${sha}` }] } } },
  });

export async function digestReal(store: string, cache: string): Promise<void> {
  const pool = new Pool();
  try {
    for (const pin of REAL) {
      const plane = pin[0].replace(/.*\//, '').toLowerCase();
      if (existsSync(join(store, catalogKey(plane)))) continue;
      await digest({ dir: cloneOf(pin), rev: pin[1], store, plane, cache, pool, historyText: 0, checker: false });
    }
  } finally {
    pool.close();
  }
}

export interface Template {
  catalog: Catalog;
  file: Buffer;
  guide: Guide;
  shas: string[];
}

export async function templateIn(folder: string): Promise<Template> {
  const [dir, store] = [join(folder, OWN), join(folder, 'store')];
  rmSync(folder, { recursive: true, force: true });
  const [built = ''] = makeRepository(dir, [
    { message: 'Serve', hoursAgo: 2, files: FILES, append: { 'app.py': LOAD } },
  ]);
  const files = { 'deploy/production.yaml': manifestOf(built.slice(0, SHA_DIGITS)) };
  const shas = makeRepository(dir, [{ message: 'Deploy', hoursAgo: 1, files }]);
  await digest({ dir, store, plane: OWN });
  const catalog = parseCatalog(readFileSync(join(store, catalogKey(OWN))), OWN);
  const [entry] = catalog.snapshots as [SnapshotEntry];
  const guide = decodeGuide(readFileSync(join(store, guideKey(entry)))) as Guide;
  return { catalog, guide, shas, file: readFileSync(join(store, entry.key)) };
}

function put(store: string, key: string, bytes: Uint8Array): void {
  mkdirSync(dirname(join(store, key)), { recursive: true });
  writeFileSync(join(store, key), bytes);
}

/** Publishes a service, which calls the one before it unless it is one of every three. A later `push` has other commits. */
export function publishService(store: string, template: Template, number: number, push = 0): void {
  const plane = serviceName(number);
  // The first digits stay, and with them the order of the rows.
  const shaOf = (sha: string): string => sha.slice(0, 2) + sha256Of(`${sha} ${plane} ${push}`).slice(2, SHA_DIGITS);
  const changes = [
    [OWN, plane],
    [CALLED, number % 3 === 1 ? 'outsider' : serviceName(number - 1)],
    ...template.shas.map((sha) => [sha.slice(0, SHA_DIGITS), shaOf(sha)]),
  ] as [string, string][];
  const file = Buffer.from(template.file);
  for (const [from, to] of changes)
    for (let at = file.indexOf(from); at >= 0; at = file.indexOf(from, at + 1)) file.write(to, at);
  const changed = <T>(value: T): T =>
    JSON.parse(changes.reduce((text, [from, to]) => text.replaceAll(from, to), JSON.stringify(value)));

  const { pageSize, checksums, meta } = template.guide;
  const pages = [...pagesOf(template.guide).keys()].map(
    (page) => [page, packPage(file.subarray((page - 1) * pageSize, page * pageSize))] as const,
  );
  const guide = encodeGuide({
    ...template.guide,
    ...deflatePages(new Map(pages)),
    meta: changed(meta),
    checksums: checksums.map((_, i) => crc32(file.subarray(i * BLOCK_SIZE, (i + 1) * BLOCK_SIZE))),
  });
  const catalog = changed(template.catalog);
  const [before] = catalog.snapshots as [SnapshotEntry];
  const sha256 = sha256Of(file);
  const entry = { ...before, key: snapshotKey(plane, before.commit, sha256), sha256, guideSha256: sha256Of(guide) };
  put(store, entry.key, file);
  put(store, guideKey(entry), guide);
  const refs = catalog.refs.map((ref) => ({ ...ref, snapshot: entry.key }));
  const earlier = push ? parseCatalog(readFileSync(join(store, catalogKey(plane))), plane).snapshots : [];
  put(store, catalogKey(plane), encodeCatalog({ ...catalog, refs, snapshots: [...earlier, entry] }));
}
