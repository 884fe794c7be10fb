import { beforeAll, expect, test } from 'vitest';
import { askText, digestDir, digestFiles, exportedCalls } from '../support/digest.ts';

const SCHEMA = 'model Loaf {\n  id Int @id\n}\n';
let app;

beforeAll(async () => {
  app = await digestFiles(
    {
      'schema.prisma': SCHEMA,
      'server.ts': `import { EventEmitter } from 'node:events';
        import { PrismaClient } from '@prisma/client';
        import express from 'express';
        const [bus, db] = [new EventEmitter(), new PrismaClient()];
        function bake() { bus.emit('baked'); }
        function stock() { db.loaf.create({}); }
        export function announce(name: string) { bus.emit(name); }
        export function listen() { bus.on('baked', stock); }
        express().post('/bake', bake);`,
      'page.ts': `export function order() { return fetch('/bake', { method: 'POST' }); }`,
      'page.test.ts': `import { order } from './page';\ntest('orders', () => order());`,
      'pantry.ts': `export interface Pantry { put(): void }
        export function write() {}
        export function record() {}
        function flush() { write(); }
        export class FakePantry implements Pantry { put() { write(); record(); } }
        export class RealPantry implements Pantry { put() { flush(); } }
        export function shop(pantry: Pantry) { pantry.put(); }`,
    },
    { checker: false },
  );
});

test('trace names each hop from a request to a model', async () => {
  const text = await askText(app, 'trace', { from: 'order', to: 'Loaf' });
  expect(text).toMatch(
    /0 calls, 3 hops[^→]*→.*by requests POST \/bake at page.ts:1\n.*by NOTIFIES at server.ts:5\n.*by QUERIES at server.ts:6/,
  );
});

test('impact goes back over hops and requests', async () => {
  const text = await askText(app, 'impact', { name: 'Loaf' });
  expect(text).toMatch(/stock.*\[QUERIES[\s\S]*bake.*\[NOTIFIES[\s\S]*order.*\[requests POST \/bake/);
});

test('a hop that is not proved shows on its target, and as a bridge', async () => {
  expect(await askText(app, 'context', { name: 'stock' })).toMatch(/server.ts:7.*bus\.emit.*not proved/);
  expect(await askText(app, 'trace', { from: 'announce', to: 'stock' })).toMatch(/bus\.emit.*may mean.*stock/);
});

test('context lists what notifies a listener in place of its callers', async () => {
  const text = await askText(app, 'context', { name: 'stock' });
  expect(text).toMatch(/NOTIFIES ← from \(1\)\n.*bake/);
  expect(text).not.toContain('none recorded');
});

test('hops are no calls', async () => {
  const targets = [...(await exportedCalls(app))].map(({ targetFile }) => targetFile);
  expect(targets).toContain('page.ts');
  expect(targets).not.toContain('schema.prisma');
});

test('trace enters a fake only where nothing else leads on', async () => {
  for (const from of ['shop', 'Pantry.put'])
    expect(await askText(app, 'trace', { from, to: 'write' })).toMatch(/RealPantry[\s\S]*flush/);
  expect(await askText(app, 'trace', { from: 'shop', to: 'record' })).toContain('FakePantry');
});

test('a change to a schema reaches the tests of its queries', async () => {
  app.repo.commit({ 'schema.prisma': SCHEMA.replace('}', '  size Int\n}') });
  const later = await digestDir(app.repo.dir, { store: app.store, checker: false });
  expect(await askText(later, 'affected', { vs: 'HEAD~1' })).toMatch(/page\.test\.ts.*NOTIFIES.*QUERIES/);
});
