// The declarations that a runtime, a tool or a library finds by where they stand or by how they are named. No line names
// such a use, so a search that finds none does not show that the declaration can go.

type Declaration = { name: string; label: string; file: string | null; test: boolean };

/** A declaration follows a convention if it matches all that the convention states. */
interface Convention {
  file?: RegExp;
  label?: RegExp;
  name?: RegExp;
  test?: true;
}

const SCRIPT = String.raw`\.(?:[cm]?[jt]sx?|svelte|vue)$`;
const BEAN_ACCESSOR = { file: /\.(?:java|kt)$/, label: /^Method$/, name: /^(?:get|is|set)(?=[A-Z])/ };

const CONVENTIONS: readonly Convention[] = [
  // Entry points, and what test runners collect.
  { label: /^(?:Function|Method)$/, name: /^[Mm]ain$/ },
  { file: /\.go$/, name: /^init$/ },
  { test: true, name: /^(?:[Tt]est|Benchmark|Example|Fuzz|pytest|set_?[Uu]p|tear_?[Dd]own)/ },
  // Serializers, mappers and expression languages reach these by reflection.
  BEAN_ACCESSOR,
  { file: /\.cs$/, label: /^Property$/ },
  { label: /^EnumMember$/ },
  { file: new RegExp(SCRIPT), name: /^(?:toJSON|toString|valueOf)$/ },
  // In Go that holds of exported fields, and an exported method may fit a library's interface without saying so.
  { file: /\.go$/, label: /^(?:Field|Method)$/, name: /^[A-Z]/ },
  // Python's frameworks read whole modules of settings, and look up fixed names in others.
  { file: /(?:settings[^/]*(?:\/[^/]+)?|conf(?:ig)?(?:\/[^/]+)?)\.py$/, label: /^(?:Constant|Variable|Field)$/ },
  { file: /\.py$/, name: /^(?:urlpatterns|app_name|handler\d{3}|application|lambda_handler)$/ },
  { file: /(?:^|\/)(?:migrations|alembic)\/.*\.py$/ },
  // Ruby calls these itself, and Rails runs a migration by its file.
  {
    file: /\.rb$/,
    name: /^(?:to_(?:s|str|a|ary|h|hash|proc|json|param)|as_json|inspect|hash|eql\?|each|call|coerce|method_missing|respond_to_missing\?|initialize_(?:copy|dup|clone)|included|extended|prepended|inherited|\W+)$/,
  },
  { file: /(?:^|\/)db\/migrate\/.*\.rb$/ },
  // PHP calls its magic methods itself, and a migration is run by its file.
  { file: /\.php$/, label: /^Method$/, name: /^__/ },
  { file: /(?:^|\/)[Mm]igrations\/.*\.php$/ },
  // A tool reads its own file of settings, and a router the exports of the files in its folders.
  { file: new RegExp(String.raw`(?:\.conf(?:ig)?|\.stories|(?:^|/)\.\w+rc)${SCRIPT}`) },
  {
    file: new RegExp(
      String.raw`(?:^|/)(?:(?:pages|routes)/.*|\+[\w.]+|page|layout|route|root|middleware|instrumentation)${SCRIPT}`,
    ),
    name: /^(?:get(?:ServerSide|Static|Initial)\w+|generate[A-Z]\w+|[A-Z]+|meta(?:data)?|viewport|config|dynamic|revalidate|runtime|middleware|register|load(?:er)?|actions?|links|prerender|ssr|ErrorBoundary)$/,
  },
];

const follows = (node: Declaration, { file, label, name, test }: Convention): boolean =>
  (!test || node.test) &&
  (file?.test(node.file ?? '') ?? true) &&
  (label?.test(node.label) ?? true) &&
  (name?.test(node.name) ?? true);

export const isFoundByConvention = (node: Declaration): boolean => CONVENTIONS.some((each) => follows(node, each));

/** The property that a Java getter or setter stands for: `subTotal` for `getSubTotal`, and `URL` for `getURL`. */
export function beanPropertyOf(node: Declaration): string | undefined {
  if (!follows(node, BEAN_ACCESSOR)) return undefined;
  return node.name.replace(BEAN_ACCESSOR.name, '').replace(/^.(?![A-Z])/, (first) => first.toLowerCase());
}
