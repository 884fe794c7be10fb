// The members of Django's base classes. A class often names one of these before a mixin, whose members it would hide
// if its own were not known.
import type { External } from '../../link/api.ts';
import { words } from '../../syntax/words.ts';

export const MODEL = /^django\.(?:contrib\.gis\.)?db\.models\.(?:base\.)?Model$/;
export const TEST_BASE =
  /^(?:django\.(?:test|contrib\.staticfiles\.testing)|rest_framework\.test)\.(?:testcases\.)?\w*TestCase$/;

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

/** Whether an outside base is known not to have a member, and so does not hide that of a mixin named after it. */
export function lacks({ key }: External, name: string): boolean {
  const members = MODEL.test(key) ? MODEL_MEMBERS : TEST_BASE.test(key) ? TEST_MEMBERS : undefined;
  return members !== undefined && !name.startsWith('_') && !members.has(name);
}
