// What Django makes at run time: a model's `objects`, the rows that a query gives, and the row behind a foreign key.
// These are rules and not stubs, so that calls into Django keep the keys that they are imported by.

import {
  type Call,
  EXTERNAL_RESULT,
  type External,
  instanceOf,
  isGuess,
  type Linker,
  NOTHING,
  type StartFramework,
  UNTYPED,
  type Value,
} from '../link/api.ts';
import { words } from '../syntax/words.ts';

const MODEL = /^django\.(?:contrib\.gis\.)?db\.models\.(?:base\.)?Model$/;
const TEST_BASE =
  /^(?:django\.(?:test|contrib\.staticfiles\.testing)|rest_framework\.test)\.(?:testcases\.)?\w*TestCase$/;
const QUERY = /^django\.db\.models\.(?:query\.|manager\.)?(?:QuerySet|Manager)$/;
/** A setting holds whatever the project gives it, so its members are not Django's. */
const SETTING = /^django\.conf\.settings\.\w+$/;
const TO_ONE = /^django\.db\.models\.(?:ForeignKey|OneToOneField)$/;

const ASSERTIONS = `Equal NotEqual True False Is IsNot IsNone IsNotNone In NotIn IsInstance NotIsInstance Raises RaisesRegex
  Warns WarnsRegex Logs NoLogs AlmostEqual NotAlmostEqual Greater GreaterEqual Less LessEqual Regex NotRegex CountEqual
  MultiLineEqual SequenceEqual ListEqual TupleEqual SetEqual DictEqual`;
/** The members of `unittest.TestCase`, which Django's test cases inherit. */
const TEST_CASE = `${ASSERTIONS.replace(/\w+/g, 'assert$&')} __init__ __call__ setUp tearDown setUpClass tearDownClass run debug
  skipTest subTest fail id shortDescription countTestCases defaultTestResult addCleanup addClassCleanup doCleanups
  doClassCleanups enterContext enterClassContext addTypeEqualityFunc failureException longMessage maxDiff`;
const DJANGO_ASSERTIONS = `Redirects URLEqual Contains NotContains FormError FormSetError FormsetError TemplateUsed
  TemplateNotUsed RaisesMessage WarnsMessage FieldOutput HTMLEqual HTMLNotEqual InHTML NotInHTML JSONEqual JSONNotEqual
  XMLEqual XMLNotEqual QuerySetEqual QuerysetEqual NumQueries`;
const TEST_MEMBERS =
  words(`${TEST_CASE} ${DJANGO_ASSERTIONS.replace(/\w+/g, 'assert$&')} client client_class async_client
  async_client_class databases settings modify_settings reset_sequences available_apps fixtures serialized_rollback
  setUpTestData captureOnCommitCallbacks host port server_thread server_thread_class static_handler live_server_url
  allowed_host`);
const MODEL_MEMBERS =
  words(`pk from_db get_deferred_fields refresh_from_db arefresh_from_db serializable_value save asave
  save_base delete adelete prepare_database_save clean clean_fields full_clean validate_unique validate_constraints
  get_constraints date_error_message unique_error_message check`);

const GIVES_QUERY =
  words(`all filter exclude annotate alias order_by reverse distinct none select_related prefetch_related
  select_for_update defer only using extra iterator`);
const GIVES_ROW = words('get create first last earliest latest');
const GIVES_PAIR = words('get_or_create update_or_create');

/** Whether an outside base is known not to have a member, and so does not hide that of a mixin named after it. */
function lacks({ key }: External, name: string): boolean {
  const members = MODEL.test(key) ? MODEL_MEMBERS : TEST_BASE.test(key) ? TEST_MEMBERS : undefined;
  return members !== undefined && !name.startsWith('_') && !members.has(name);
}

const queryOf = (type: string, row: Value): External => ({
  kind: 'external',
  key: `django.db.models.${type}`,
  instance: true,
  args: [row],
});

/** The manager of a model that declares none. Any other outside base could bring its own. */
function defaultManager(linker: Linker, model: Value): Value | undefined {
  if (model.kind !== 'type') return undefined;
  const outside = linker.types.ancestry(model.symbol).filter(({ kind }) => kind !== 'instance');
  const isPlain = outside.length > 0 && outside.every((base) => base.kind === 'external' && MODEL.test(base.key));
  return isPlain ? queryOf('Manager', instanceOf(model.symbol)) : undefined;
}

/** The model of a manager or a query set. */
function rowOf(query: Value): Value | undefined {
  const row = query.kind === 'external' && query.instance && QUERY.test(query.key) ? query.args?.[0] : undefined;
  return row?.kind === 'instance' ? row : undefined;
}

/** An instance of the model that a call's `to` or first argument names, as a class or through a query set. */
function rowGivenTo(linker: Linker, { unit, args }: Call): Value | undefined {
  const first = args.find(({ name }) => name === 'to') ?? args.find(({ name }) => name === undefined);
  const given = first ? linker.evaluate(unit, first.term) : UNTYPED;
  return given.kind === 'type' ? instanceOf(given.symbol) : rowOf(given);
}

/** What a foreign key in a model's body gives, where it names its model by the class and not by a string. */
const relatedRow = (linker: Linker, { key, madeBy }: External): Value | undefined =>
  madeBy && TO_ONE.test(key) ? rowGivenTo(linker, madeBy) : undefined;

function queryResult(linker: Linker, call: Call): Value | undefined {
  const callee = linker.evaluate(call.unit, call.callee);
  if (callee.kind !== 'external') return undefined;
  const { key } = callee;
  if (key === 'django.shortcuts.get_object_or_404') return rowGivenTo(linker, call);
  const term = call.unit.facts.terms[call.callee];
  if (term?.[0] !== 'member' || !key.startsWith('django.db.models.')) return undefined;
  const row = rowOf(linker.evaluate(call.unit, term[1]));
  if (!row) return undefined;
  if (GIVES_QUERY.has(term[2])) return queryOf('QuerySet', row);
  if (GIVES_PAIR.has(term[2])) return { kind: 'tuple', items: [row, NOTHING] };
  return GIVES_ROW.has(term[2]) ? row : undefined;
}

export const start: StartFramework = (linker) => ({
  member(of, name, usual) {
    if (of.kind === 'external' && SETTING.test(of.key)) return EXTERNAL_RESULT;
    const found = name === 'objects' ? usual() : undefined;
    return found && isGuess(found) ? defaultManager(linker, of) : found;
  },
  lacks,
  result: (call) => queryResult(linker, call),
  operate(name, operand) {
    if (name === 'element') return rowOf(operand);
    return name === '__get__' && operand.kind === 'external' ? relatedRow(linker, operand) : undefined;
  },
});
