// The stores that the stress runs ask. Each is built once in the scratch folder.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../../builder/digest/index.ts';
import { Pool } from '../../builder/parse/pool.ts';
import { updateCatalog } from '../../builder/publish/store.ts';
import { corpusDir, git, packaged } from '../corpora.ts';

const OPERATORS = 'map filter take skip scan mergeMap switchMap concatMap tap delay retry timeout'.split(' ');
const [MODULES, VERSIONS] = [40, 5];
const BULK = ['goldmark', 'rich', 'javafx-base', 'regex-syntax'];
const SHOPS = ['shop-1', 'shop-2', 'shop-3'];

export const CONSUMERS = 29;
/** Each module of a consumer has one function for each operator. */
export const FUNCTIONS_A_CONSUMER = MODULES * OPERATORS.length;

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

export function commitFiles(dir: string, files: Record<string, string | Uint8Array>): void {
  mkdirSync(dir, { recursive: true });
  if (!existsSync(join(dir, '.git'))) git(dir, 'init', '-q', '-b', 'main');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  git(dir, 'add', '-Af');
  git(dir, 'commit', '-qm', 'Change files');
}

/** An application that uses rxjs, serves routes, and requests those of `other`. */
function application(name: string, other: string): Record<string, string> {
  const moduleOf = (m: number): string[] => [
    `import { ${OPERATORS.join(', ')} } from 'rxjs';\nimport express from 'express';`,
    ...OPERATORS.map((each) => `export function ${each}${m}(n: never) {\n  return ${each}(n);\n}`),
    `express().get('/${name}/${m}/:id', (request: never) => map${m}(request));`,
    `export const load${m} = (id: string) => fetch(\`/${other}/${m}/\${id}\`);\n`,
  ];
  return {
    'app/package.json': JSON.stringify({ name, dependencies: { rxjs: '^7.8.0' } }),
    'compose.yaml': `services:\n  ${name}:\n    image: registry.example/${name}:latest\n`,
    ...Object.fromEntries(range(MODULES).map((m) => [`app/m${m}.ts`, moduleOf(m).join('\n')])),
  };
}

interface Builder {
  /** A fresh repository: a clone of a corpus, or empty. */
  repository(corpus?: string): string;
  digest(dir: string, store: string, plane: string): Promise<void>;
}

async function builtOnce(
  scratch: string,
  name: string,
  build: (to: string, by: Builder) => Promise<void>,
): Promise<string> {
  const [done, draft, work] = [join(scratch, name), join(scratch, `${name}.draft`), join(scratch, `${name}.work`)];
  if (existsSync(done)) return done;
  console.error(`building the ${name} store`);
  const pool = new Pool();
  rmSync(draft, { recursive: true, force: true });
  try {
    await build(draft, {
      repository(corpus) {
        rmSync(work, { recursive: true, force: true });
        if (corpus) execFileSync('git', ['clone', '-q', corpusDir(corpus), work]);
        return work;
      },
      digest: async (dir, store, plane) =>
        void (await digest({ dir, store, plane, pool, cache: join(scratch, 'cache'), checker: false })),
    });
  } finally {
    pool.close();
    rmSync(work, { recursive: true, force: true });
  }
  renameSync(draft, done);
  return done;
}

/** rxjs, and consumers of it that are each a real corpus with an application added. */
export const consumerStore = (scratch: string): Promise<string> =>
  builtOnce(scratch, 'consumers', async (store, by) => {
    await by.digest(corpusDir('rxjs'), store, 'rxjs');
    for (const i of range(CONSUMERS)) {
      const dir = by.repository(BULK[i % BULK.length]);
      commitFiles(dir, application(`consumer-${i}`, `consumer-${(i + 1) % CONSUMERS}`));
      await by.digest(dir, store, `consumer-${i}`);
    }
  });

/** The planes that have several versions. */
export const MOVING = ['rxjs', 'rich', ...SHOPS];
export const PLANES = [...Object.keys(packaged), ...SHOPS];

/** Moves every line of every source file, so that no answer about one version fits another. */
function shifted(dir: string): Record<string, string> {
  const paths = git(dir, 'ls-files', '*.ts', '*.py').split('\n');
  return Object.fromEntries(paths.map((path) => [path, `\n${readFileSync(join(dir, path), 'utf8')}`]));
}

/** A store for each version. The first holds all of `PLANES`, and the others those of `MOVING`. */
export async function versionStores(scratch: string): Promise<string[]> {
  const root = await builtOnce(scratch, 'versions', async (to, by) => {
    for (const plane of PLANES) {
      const shop = SHOPS.indexOf(plane);
      const dir = by.repository(shop < 0 ? plane : undefined);
      if (shop >= 0) commitFiles(dir, application(plane, SHOPS.at(shop - 1) ?? plane));
      // The first version is a patch, of a base that its catalog does not list.
      await by.digest(dir, join(to, 'bases'), plane);
      commitFiles(dir, { 'added.py': 'def added():\n    return 1\n' });
      for (const version of range(MOVING.includes(plane) ? VERSIONS : 1)) {
        const store = join(to, String(version));
        if (version > 0) commitFiles(dir, shifted(dir));
        await by.digest(dir, store, plane);
        const others = shop >= 0 || plane === 'rxjs' ? SHOPS.filter((name) => name !== plane) : [];
        await updateCatalog(store, plane, (catalog) => ({ ...catalog, attachments: others.map((name) => ({ name })) }));
      }
    }
  });
  return range(VERSIONS).map((version) => join(root, String(version)));
}
