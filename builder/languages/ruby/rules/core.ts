// The names that Ruby and its standard library bring. What their methods give is in builder/libraries/ruby.
import { words } from '../../../syntax/words.ts';

/** Top-level constants. A tree that opens one of these adds to it, and does not declare it. */
export const CORE_CONSTANTS = words(`
ARGF ARGV ArgumentError Array Base64 BasicObject Benchmark BigDecimal Binding CGI CSV Class Comparable Complex Data Date
DateTime Delegator Digest Dir ENV EOFError ERB Encoding Enumerable Enumerator Errno Exception FalseClass Fiber File
FileUtils Float Forwardable FrozenError GC Gem Hash IO IOError IPAddr IndexError Integer Interrupt JSON Kernel KeyError
LoadError Logger Marshal MatchData Math Method Module Monitor Mutex NameError Net NilClass NoMethodError
NotImplementedError Numeric Object ObjectSpace Open3 OpenSSL OpenStruct OptionParser Pathname Proc Process Queue
RUBY_ENGINE RUBY_PLATFORM RUBY_VERSION Random Range RangeError Rational Regexp RuntimeError STDERR STDIN STDOUT
SecureRandom Set Signal SimpleDelegator Singleton Socket StandardError StopIteration String StringIO StringScanner Struct
Symbol SystemCallError SystemExit Tempfile Thread Time Timeout TrueClass TypeError URI YAML ZeroDivisionError Zlib`);

export const CORE_GLOBALS = words('$stdin $stdout $stderr $VERBOSE $DEBUG $PROGRAM_NAME $0 $LOAD_PATH');

/** The methods that every object has, but that take no written receiver. */
export const KERNEL_METHODS = words(`
Array Complex Float Hash Integer Rational String URI __callee__ __dir__ __method__ abort at_exit autoload binding
block_given? caller caller_locations catch eval exec exit exit! fail fork format gets initialize initialize_copy lambda load
loop method_missing open p pp print printf proc puts raise rand require require_relative respond_to_missing? sleep spawn
sprintf srand system throw trap warn`);

export const OBJECT_METHODS = words(`
__id__ __send__ class define_singleton_method enum_for eql? equal? extend frozen? hash inspect instance_eval
instance_exec instance_of? instance_variable_defined? instance_variable_get instance_variable_set instance_variables is_a?
kind_of? method methods nil? object_id public_send respond_to? send singleton_class then to_enum to_s yield_self`);

/** The methods that every class and module has. */
export const MODULE_METHODS = words(`
alias_method allocate ancestors attr attr_accessor attr_reader attr_writer class_eval class_exec const_defined? const_get
const_set constants define_method deprecate_constant extended include included inherited instance_method instance_methods
method_defined? module_eval module_exec module_function name new prepend private private_class_method private_constant
protected public public_class_method remove_const remove_method ruby2_keywords superclass undef_method using`);

/** The methods of a collection that give one of its items. */
export const GIVES_ITEM = words('first last find detect sample min max min_by max_by pop shift at delete_at');

/** The methods of a collection that give some or all of its items. */
export const GIVES_ITEMS = words(`select filter find_all reject sort sort_by uniq reverse compact take drop take_while
  drop_while shuffle to_a entries each reverse_each each_with_index grep grep_v lazy to_set select! reject! sort! sort_by!`);

/** The methods of a collection whose block takes an item first. */
export const YIELDS_ITEM = new Set([
  ...GIVES_ITEMS,
  ...words(`map map! collect flat_map filter_map each_with_object find detect any? all? none? one? count sum min_by max_by
    group_by partition index find_index delete_if keep_if to_h index_by with_index find_each`),
]);

/** Outside methods that are known to run their block with the `self` around it. */
export const KEEPS_SELF = new Set([
  ...YIELDS_ITEM,
  ...words(`each_pair each_key each_value each_line each_char each_slice each_cons inject reduce zip times upto downto step
    loop lambda proc tap then yield_self catch fetch open synchronize gsub gsub! sub sub! scan transform_values
    transform_keys chdir mktmpdir timeout measure realtime fork at_exit trap transaction with_lock silence instrument cache
    to change raise_error assert_raises must_raise Proc.new Thread.new Fiber.new Hash.new Array.new Enumerator.new
    stub freeze travel use_zone use_cassette unscoped suppress uncached glob foreach popen
    task namespace group platforms with_options`),
]);

/** Methods that libraries commonly give a block to run on an object of their own. */
export const BUILDERS = words(
  'new build configure define modify draw deliver describe setup run call evaluate register',
);

export const LITERALS = {
  string: 'String',
  list: 'Array',
  tuple: 'Array',
  object: 'Hash',
  integer: 'Integer',
  float: 'Float',
  boolean: 'Object',
  regex: 'Regexp',
  range: 'Range',
  error: 'StandardError',
  class: 'Class',
};
