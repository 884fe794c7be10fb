import { describe, expect, test } from 'vitest';
import { check, linkFiles } from '../support/link.ts';

/** Every edge of these types as `source:line → target`. */
const edgesOf = ({ edges }, ...types) =>
  edges
    .filter(({ type }) => types.includes(type))
    .map(({ src, dst, properties }) => `${src}:${properties.line} → ${dst}`);
const faultsOf = async (files) => (await linkFiles(files)).parsed.flatMap(({ facts }) => facts.partial ?? []);

const PRICE = { 'src/price.ts': 'export function format(n: number) {} // @def format' };

describe('components', () => {
  test('Vue: script setup, its template, and what the template shadows', async () => {
    const files = {
      ...PRICE,
      'package.json': '{"name":"shop","dependencies":{"vue":"3"}}',
      'src/PriceTag.vue': '<template><b/></template> <!-- @def tag -->',
      'src/Cart.vue': `<template>
  <price-tag v-if="a < b" :text="format(1)" /> <!-- @calls format, tag -->
  <template v-for="(clear, i) in rows">{{ clear() }}</template> <!-- @calls none -->
  <button @click="open(); pay()">{{ "<PriceTag>" }}</button> <!-- @calls pay @unresolved -->
  <!-- <PriceTag/> @calls none -->
  <Image /> <!-- @unresolved -->
</template>
<script setup lang="ts" generic="T extends Array<string>">
import PriceTag from './PriceTag.vue';
import { format } from '@/price';
defineProps<{ a: number }>(); // @external vue.defineProps
function clear() {}
function pay() { // @def pay
  format(2); // @calls format
}
</script>
<docs><PriceTag/> @calls none</docs>`,
    };
    expect((await check(files)).nodes.map(({ key }) => key)).toContain('shop/src/Cart.pay');
    expect(await faultsOf(files)).toEqual([]);
  });

  test("Vue: the Options API shows a template its methods, not the module's names", () =>
    check({
      ...PRICE,
      'src/Tag.vue': '<script>export default {}</script> <!-- @def tag -->',
      'src/Cart.vue': `<template>
  <my-tag @click="pay(1)" /> <!-- @calls pay, tag -->
  {{ format(1) }} <!-- @calls none -->
</template>
<script>
import Tag from './Tag'
import { format } from './price'
export default {
  components: { MyTag: Tag },
  methods: {
    pay() {}, // @def pay
    all() { this.pay() }, // @calls pay
  },
}
</script>`,
    }));

  test('Svelte', async () => {
    const files = {
      ...PRICE,
      'src/Row.svelte': '<p>x</p> <!-- @def row -->',
      'src/List.svelte': `<script module>export const rows = () => []; // @def rows
</script>
<script lang="ts">
  import Row from './Row.svelte';
  import { format } from './price';
  let n = $state(0); // @external svelte.$state
  function each() {}
</script>
{#each rows() as each, i (format(i))} <!-- @calls format, rows -->
  <Row title="it's {format(n > 1 ? "}" : 2)}" onclick={() => each()} {...rest} /> <!-- @calls format, row -->
{:else}none{/each}
<style>p { color: red }</style>`,
    };
    await check(files);
    expect(await faultsOf(files)).toEqual([]);
  });

  test('Astro', async () => {
    const files = {
      ...PRICE,
      'src/Card.astro': '<slot /> <!-- @def card -->',
      'src/index.astro': `---
import Card from './Card.astro';
import { format } from './price';
if (!Astro.props.n) return Astro.redirect('/');
format(1); // @calls format
---
{[1].map((n) => <Card n={format(n)}>it's here</Card>)} <!-- @calls card, format -->
<script>format(2) // @calls none
</script>
<script type="application/ld+json">{"a": 1}</script>`,
    };
    await check(files);
    expect(await faultsOf(files)).toEqual([]);
  });

  test.each([
    ['a.vue', '<template lang="pug">p {{ a }}</template>', /template is in pug/],
    ['a.vue', '\n<script>function f( {</script>', /syntax error at line 2/],
    ['a.svelte', '<p a="{b +', /expression at line 1/],
  ])('%s says what it could not read', async (path, text, fault) =>
    expect((await faultsOf({ [path]: text }))[0]).toMatch(fault),
  );
});

describe('HTML and CSS', () => {
  const files = {
    'site/index.html': `<link rel="stylesheet" href="css/main.css?v=2">
<script src="/app.js"></script><script src="https://cdn.example/x.js"></script><script src="gone.js"></script>
<nav id="top" class="bar {{ extra }} btn-{{ kind }}">
  <a class="btn md:wide" href="docs/#usage">Docs</a> <a href="https://example.com">Out</a>
</nav>
<label for="q">Q</label><input id=q><a href="#top">Up</a>
<style>#q { color: var(--ink) }</style>`,
    'site/docs/index.html': '<h1 id="usage" class="btn">Use</h1>',
    'site/app.js': "import styles from './card.module.css';\nconsole.log(styles.card);",
    'site/card.module.css': '.card { margin: 0 }',
    'site/css/base.css': ':root { --ink: #111 }\n.bar { & .btn { top: 0 } }',
    'site/css/main.css': `@import url("base.css");
.btn, .link { color: var(--ink) }
.modal .btn { top: 0 }
@media print { .btn:not(.off) { top: 0 } }
.md\\:wide { top: 0 }
.extra, .btn- { top: 0 }`,
    'other.css': '.btn { top: 0 }',
  };

  test('links end at files and ids', async () => {
    expect(edgesOf((await linkFiles(files)).graph, 'IMPORTS')).toEqual([
      'site/app:1 → site/card.module.css',
      'site/css/main.css:1 → site/css/base.css',
      'site/index.html:1 → site/css/main.css',
      'site/index.html:2 → site/app',
      'site/index.html:2 → https://cdn.example/x.js',
      'site/index.html:2 → ?::site/index.html::gone.js',
    ]);
  });

  test('a class reaches the rules that can apply to it, in the sheets of its page', async () => {
    const edges = edgesOf((await linkFiles(files)).graph, 'REFERENCES').map((edge) => edge.replaceAll('site/', ''));
    expect(edges.sort()).toEqual([
      'app:2 → card.module.css',
      'app:2 → card.module.css::.card',
      'app:2 → console',
      'css/main.css::.btn, .link:2 → css/base.css::--ink',
      'index.html#q:6 → index.html::#q',
      'index.html#top:3 → css/base.css::.bar',
      'index.html#top:4 → css/base.css::.bar & .btn',
      'index.html#top:4 → css/main.css::.btn, .link',
      'index.html#top:4 → css/main.css::.btn:not(.off)',
      'index.html#top:4 → css/main.css::.md\\:wide',
      'index.html#top:4 → docs/index.html#usage',
      'index.html:6 → index.html#q',
      'index.html:6 → index.html#top',
      'index.html::#q:7 → css/base.css::--ink',
    ]);
  });
});

describe('TOML', () => {
  test('tables hold their keys', async () => {
    const text =
      'title = """\n[not.a.table]\n"""\n# Where it listens.\n[server.http]\r\n"a b".port = 80\n[[bin]]\nname = "a"\n[[bin]]\n';
    const { graph } = await linkFiles({ 'app.toml': text });
    expect(edgesOf(graph, 'CONTAINS')).toEqual([
      'app.toml:1 → app.toml::title',
      'app.toml:5 → app.toml::server.http',
      'app.toml::server.http:6 → app.toml::server.http."a b".port',
      'app.toml:7 → app.toml::bin[0]',
      'app.toml::bin[0]:8 → app.toml::bin[0].name',
      'app.toml:9 → app.toml::bin[1]',
    ]);
    expect(graph.nodes[2].properties).toMatchObject({ doc_comment: 'Where it listens.', end_line: 6 });
  });

  test('what comes before an error is kept', async () => {
    const { graph, parsed } = await linkFiles({ 'a.toml': 'a = 1\nb = {{ x }}\n' });
    expect([graph.nodes.at(-1).key, parsed[0].facts.partial]).toEqual(['a.toml::a', 'syntax error at line 2']);
  });
});

test("in Vue's Options API, `this` is the component", () =>
  check({
    'List.vue': `<script>
      import Vue from 'vue';
      export default Vue.extend({
        mounted() {
          this.load(); // @calls load
        },
        watch: {
          load() {
            this.load(); // @calls load
          },
          page: { handler() {
            this.load(); // @calls load
          } },
        },
        computed: { rows() {
          return this.load(); // @calls load
        } },
        methods: {
          load() {}, // @def load
          reset() {
            this.load(); // @calls load
            this.mounted(); // @unresolved
          },
        },
      });
      </script>`,
  }));
