import { expect, test } from 'vitest';
import { check, linkFiles, sitesOf } from '../support/link.ts';

const BOX = `
export class Box { // @def Box
  size = 1; // @def size
  lid?: Lid; // @def lid
  get area() { return 2; } // @def area
  open() {} // @def open
}
export interface Lid { // @def Lid
  tight: boolean; // @def tight
}`;

test('reads and writes are bound on every line, whatever the receiver', () =>
  check({
    'box.ts': BOX,
    'use.ts': `
      import { Box } from './box';
      function use(box: Box, all: Box[], raw: any, table: Record<string, any>) { // @types Box
        box.size; // @reads size @writes none
        box.size; // @reads size
        box.size = box.area; // @writes size @reads area
        all[0].size++; // @writes size @reads none
        delete box.lid; // @writes lid
        box['size']; // @reads size
        all.map((each) => each.lid?.tight); // @reads lid, tight
        setTimeout(box.open); // @reads open
        const { size, lid: { tight } } = box; // @reads size, lid, tight
        size; // @reads none
        raw.size; // @open size
        table.size; // @open size
        ({ size: 1 }).size; // @reads none
      }
      type Size = Box['size']; // @reads size
      type Odd = { size: string }; // @def odd
      (raw as Omit<Box, 'size'> & Pick<Odd, 'size'>)
        .size; // @reads odd
      type Bare = Omit<Box, 'lid' | 'area'>; // @reads lid, area`,
  }));

test('a key writes to the member of the type that is expected', () =>
  check({
    'box.ts': BOX,
    'use.ts': `
      import { send } from 'elsewhere';
      import { Box, Lid } from './box';
      type Deep<T> = { [K in keyof T]?: Deep<T[K]> };
      interface Round { kind: 'round';
        width: number } // @def round
      interface Flat { kind: 'flat' | 'thin';
        width: number } // @def flat
      declare function take(value: Deep<Box> | string | (() => void)): void;
      async function make(tight: boolean): Promise<Lid[]> {
        take({ lid: { tight } }); // @writes lid, tight
        const shapes: (Round | Flat)[] = [{ kind: 'thin',
          width: 1 }]; // @writes flat
        const byName: { [K in 'a' | 'b']?: Lid } = { a: { tight } }; // @writes tight
        expect(new Box()).toEqual({ size: 1 }); // @writes size
        const loose = { size: 1 }; // @writes none
        send({ size: 1 }); // @open size
        return [{ tight: true }]; // @writes tight
      }`,
  }));

test("a constant object's entries are nodes, and a call goes on to what an entry names", () =>
  check({
    'paths.ts': `
      function save() {} // @def save
      export const PATHS = Object.freeze({ // @def PATHS
        home: '/', // @def home
        user: { // @def user
          list: '/users', // @def list
        },
        run: save, // @def run
      } as const);`,
    'use.ts': `
      import { PATHS } from './paths';
      PATHS.home; // @reads PATHS, home
      PATHS.user.list; // @reads PATHS, user, list
      type List = typeof PATHS.user.list; // @reads PATHS, user, list
      PATHS.run(); // @calls save`,
    'limits.js': `
      const LIMITS = { // @def LIMITS
        most: 1, // @def most
      };
      LIMITS.most = 2; // @writes most
      module.exports = { LIMITS,
        least: 0 }; // @def least`,
    'read.js': `
      const limits = require('./limits');
      limits.LIMITS.most + limits.least; // @reads LIMITS, most, least`,
  }));

test('attributes write to props, through wrappers and contexts', async () => {
  const graph = await check({
    'app.tsx': `
      import { Button } from '@mui/material';
      import { createContext, forwardRef, lazy, memo, useCallback } from 'react';
      interface Props {
        title: string; // @def title
      }
      function Plain({ title }: Props) {} // @def Plain @reads title
      const Fast = memo(Plain); // @def Fast
      const Held = forwardRef((props: Props, ref) => props.title); // @def Held @reads title
      const Late = lazy(() => import('./late'));
      const Theme = createContext<Props>(null); // @def Theme
      function useLamp() {
        const dim = useCallback(() => {}, []); // @def dim
        return { dim };
      }
      const { dim: top } = useLamp();
      export function App() {
        const { dim } = useLamp();
        dim(); // @calls dim
        <Fast title="a" />; // @writes title @calls Fast
        <Held title="a"> // @writes title
        </Held>; // @reads Held
        <Theme.Provider value={{ title: 'a' }} />; // @writes title @reads Theme
        <div title="a" />; // @writes none
        <Button title="a" />; // @writes none
        <Button as={Plain} title="a" />; // @open title
      }`,
    'late.tsx': 'export default function Page() {}',
  });
  const hops = graph.edges.filter(({ type }) => type === 'RENDERS').map(({ src, dst }) => `${src} ${dst}`);
  expect(hops).toEqual(['app.Fast app.Plain', 'app.Late late.Page']);
});

test("a Vue component's data, props and refs are bound in its script and its template", () =>
  check({
    'box.ts': BOX,
    'Old.vue': `
      <template><p :title="label">{{ count }}</p> <!-- @reads label, count -->
        <input v-model.number="count"></template> <!-- @writes count @reads none -->
      <script>
      export default {
        props: {
          label: { type: String }, // @def label
        },
        data() {
          return {
            count: 0, // @def count
          };
        },
        methods: { add() { this.count += this.label.length; } }, // @writes count @reads label
      };
      </script>`,
    'New.vue': `
      <template><p>{{ held.size }} {{ given.area }}</p></template> <!-- @reads held, size, given, area -->
      <script setup lang="ts">
      import { ref } from 'vue';
      import { Box } from './box';
      interface Props {
        given: Box; // @def given
      }
      defineProps<Props>();
      const held = ref(new Box()); // @def held
      </script>`,
  }));

test("Svelte's `$store` reads the store, and has the type of its value", () =>
  check({
    'box.ts': BOX,
    'stores.ts': `
      import { writable } from 'svelte/store';
      import { Box } from './box';
      export const shelf = writable(new Box()); // @def shelf`,
    'Shelf.svelte': `
      <script lang="ts">import { shelf } from './stores';</script>
      <p>{$shelf.size}</p> <!-- @reads shelf, size -->`,
  }));

test('an imported or exported name has an edge to each thing that it means', async () => {
  const { graph } = await linkFiles({
    'a.ts': 'export const Id = 1;\nexport type Id = number;\nconst other = 2;\nexport { other };',
    'b.ts': "export { Id as Key } from './a';",
    'c.ts': "import {\nKey } from './b';",
  });
  const imports = sitesOf(graph, 'IMPORTS').map(({ site, name, target }) => `${site} ${name} ${target}`);
  expect(imports.filter((each) => /Id|other/.test(each))).toEqual([
    'a.ts:4 other a.ts:3',
    'b.ts:1 Id a.ts:1',
    'b.ts:1 Id a.ts:2',
    'c.ts:2 Id a.ts:1',
    'c.ts:2 Id a.ts:2',
  ]);
});

test("the words of an import's path are marked, but for the module's own name", async () => {
  const text = "import { type A } from '../user/user.dto/index.js';";
  const marked = new Set((await linkFiles({ 'a.ts': text })).parsed[0].facts.locals);
  expect(text.replace(/\w+/g, (word, at) => (marked.has(at) ? '_' : word))).toBe(
    "import { _ A } from '../_/_.dto/index.js';",
  );
});

test('locals are marked, but no name that may also be a key', async () => {
  const text = 'function f<T>(x: T, { y }: any) { top: for (const z of x) break top; return { x, y: x }; }';
  const { parsed } = await linkFiles({ 'a.ts': text });
  const marked = new Set(parsed[0].facts.locals);
  expect(text.replace(/\w+/g, (word, at) => (marked.has(at) ? '_' : word))).toBe(
    'function f<_>(_: _, { y }: any) { _: for (const _ of _) break _; return { x, y: _ }; }',
  );
});
