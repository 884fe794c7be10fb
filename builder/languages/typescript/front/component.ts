// Reads a Vue, Svelte or Astro file as one module. Its template's tags become calls of the components that they name.
import { type FileFacts, NONE, type ScopeId, Space } from '../../../facts/facts.ts';
import { words } from '../../../syntax/words.ts';
import { assignTo } from './assignments.ts';
import { frontMatterOf, parseExpression, type ReadScript, type Script, scriptsOf } from './component-scripts.ts';
import { File, type Place } from './file.ts';
import { attributeOf, Scanner, type Tag } from './markup.ts';
import { imported } from './modules.ts';
import { statements } from './statements.ts';
import { namesIn, templateOf } from './template.ts';
import { bindOptions, declareInstance, pascalCase } from './vue-options.ts';

/** The names that each framework's compiler provides without an import. The key is both extension and package. */
const PROVIDED: Record<string, string> = {
  vue: 'defineProps defineEmits defineExpose defineOptions defineSlots defineModel withDefaults',
  svelte: '$state $derived $effect $props $bindable $inspect $host',
  astro: 'Astro Fragment',
};
/** The only globals that a Vue template can use. */
const VUE_GLOBALS = words(
  'Math Date JSON Number String Boolean Array Object Map Set RegExp Intl parseInt parseFloat isNaN encodeURIComponent console undefined',
);
const VUE_TAGS = new Set(['Transition', 'TransitionGroup', 'KeepAlive', 'Teleport', 'Suspense', 'Component']);

/** The text before the expression of Vue's `v-model` or Svelte's `bind:`. */
const TWO_WAY = /\s(?:v-model[\w.:-]*=["']|bind:\w+="?\{\s*)$/;
const MAX_ALIAS_STEPS = 8;

const placeIn = (file: File, scope: ScopeId): Place => ({ scope, hoist: scope, owner: file.module, self: NONE });

/** A name that nothing can declare, so that a global that merely shares a template's name is never taken for it. */
const undeclared = (file: File, name: string): number => file.name(file.top, `<${name}>`, Space.value);

/** A component's tag is a call, as in JSX. */
function useTag(file: File, { name, at }: Tag, place: Place, isVue: boolean): void {
  if (!(isVue ? /^[A-Z]|^\w+[-.]/ : /^[A-Z]|^\w+\./).test(name)) return;
  const [head = '', ...members] = name.split('.');
  const root = isVue && members.length === 0 ? pascalCase(head) : head;
  const known = file.lookUp(place.scope, root);
  if (isVue && !known && VUE_TAGS.has(root)) return;
  const first = known ? file.name(place.scope, root, Space.value) : undeclared(file, root);
  const callee = members.reduce((term, member) => file.member(term, member, Space.value), first);
  const last = at + name.lastIndexOf('.') + 1;
  const written = [root, ...members].join('.');
  file.site('CALLS', file.term(['call', callee, []]), file.module, file.source.lineAt(at), last, written);
}

function walkScripts(file: File, scripts: readonly Script[], extension: string): void {
  for (const { program, apart } of scripts)
    statements(file, program.body, placeIn(file, apart ? file.scope(NONE) : file.top));
  for (const name of PROVIDED[extension]?.split(' ') ?? []) {
    if (!file.own(file.top, name))
      file.bind(file.top, name, file.member(file.import(extension), name, Space.value), Space.value);
  }
}

/**
 * Makes the file itself its default export, since importers see it as the component. An exported class is left alone.
 */
function exportComponent(file: File): void {
  const exports = file.facts.scopes[file.exports];
  if (!exports || file.facts.decls[file.declOf(file.own(file.exports, 'default')) ?? NONE]?.label === 'Class') return;
  exports.bindings = exports.bindings.filter(([name]) => name !== 'default');
  exports.bindings.push(['default', Space.value, file.ref(file.module)]);
}

/** Shows a Vue template the members of the type literal, or of the script's own interface, in `defineProps<…>()`. */
function bindProps(file: File, scope: ScopeId): void {
  const { terms, decls, scopes } = file.facts;
  const callee = file.name(file.top, 'defineProps', Space.value);
  const call = terms.find((term) => term[0] === 'call' && term[1] === callee);
  let term = terms[(call?.[0] === 'call' ? call[3]?.[0] : undefined) ?? NONE];
  for (let hops = 0; term && hops < MAX_ALIAS_STEPS; hops++) {
    const decl = term[0] === 'decl' ? decls[term[1]] : undefined;
    for (const [name, , member] of scopes[decl?.members ?? NONE]?.bindings ?? [])
      if (!file.own(file.top, name)) file.bind(scope, name, member, Space.value);
    const next = term[0] === 'name' ? file.lookUp(term[1], term[2], term[3])?.[2] : decl?.type;
    term = terms[term[0] === 'type' ? term[1] : (next ?? NONE)];
  }
}

/** In Svelte, `$user` is the value of the store `user`. */
function bindStores(file: File): void {
  for (const name of new Set(file.text.match(/\$\w+/g))) {
    if (file.own(file.top, name) || !file.own(file.top, name.slice(1))) continue;
    const store = file.name(file.top, name.slice(1), Space.value);
    const value = file.term(['call', file.member(file.import('svelte/store'), 'get', Space.value), [store]]);
    file.standsFor.set(
      file.define(file.top, { kind: 'variable', name, parent: file.module, value }, Space.value),
      store,
    );
  }
}

/** Reads a component file into facts. `complete` does the work that follows the walk of any script. */
export function componentFacts(
  text: string,
  extension: string,
  read: ReadScript,
  complete: (file: File) => void,
): FileFacts {
  const isVue = extension === 'vue';
  const markup = new Scanner(text, isVue, extension === 'astro' ? frontMatterOf(text)?.end : 0).scan();
  const scripts = scriptsOf(text, extension, markup, read);
  const comments = scripts.flatMap((script) => script.comments);
  const isTyped = scripts.some(({ typed }) => typed);
  const file = new File(text, isTyped, comments);
  const faults = scripts.flatMap(({ errorAt }) =>
    errorAt === undefined ? [] : `syntax error at line ${file.source.lineAt(errorAt)}`,
  );
  file.isModule = true;
  const programs = isVue ? scripts.map(({ program }) => program) : [];
  const instance = declareInstance(file, programs);
  walkScripts(file, scripts, extension);
  if (extension === 'svelte') bindStores(file);

  const options = file.scope(!isVue || scripts.some(({ exposed }) => exposed) ? file.top : NONE);
  for (const program of programs) bindOptions(file, program, options, instance);
  const place = placeIn(file, file.scope(options));
  if (isVue) bindProps(file, options);
  const { expressions, locals } = templateOf(text, extension, markup);
  for (const name of locals) {
    const id = file.define(place.scope, { kind: 'parameter', name, parent: file.module }, Space.value);
    if (file.lookUp(options, name)) file.doubtful.add(id);
  }
  for (const tag of markup.tags) {
    const source = tag.name === 'script' ? attributeOf(text, tag, 'src') : undefined;
    if (source?.startsWith('.')) imported(file, source, { start: tag.at, end: tag.at }, place);
    if (tag.name === 'template' && tag.raw)
      faults.push(`its template is in ${attributeOf(text, tag, 'lang')}, which is not read`);
    if (!tag.raw) useTag(file, tag, place, isVue);
  }
  for (const part of expressions) {
    const parsed = parseExpression(text, part, extension === 'astro' ? 'tsx' : 'ts');
    if (!parsed) faults.push(`an expression at line ${file.source.lineAt(part.start)} was not read`);
    for (const name of isVue ? namesIn(text.slice(part.start, part.end)) : []) {
      if (!VUE_GLOBALS.has(name) && !file.lookUp(place.scope, name))
        file.bind(place.scope, name, undeclared(file, name), Space.value);
    }
    const [first] = parsed?.program.body ?? [];
    // A two-way binding assigns to its expression a value that only run time knows.
    if (first?.type === 'ExpressionStatement' && TWO_WAY.test(text.slice(Math.max(0, part.start - 80), part.start)))
      assignTo(file, first.expression, NONE, place);
    else if (parsed) statements(file, parsed.program.body, file.inner(place));
  }
  complete(file);
  exportComponent(file);
  return { ...file.facts, partial: faults[0] };
}
