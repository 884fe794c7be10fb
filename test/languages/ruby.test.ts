import { describe, expect, it } from 'vitest';
import { check, linkFiles, sitesOf, unexplained } from '../support/link.ts';

const pairs = ({ edges }, type) =>
  edges
    .filter((edge) => edge.type === type)
    .map(({ src, dst }) => `${src} > ${dst}`)
    .sort();

describe('constants', () => {
  it('are found in the classes around, then in the ancestors, then at the top, with no require', async () => {
    await check({
      'app/tariff.rb': 'class Tariff\n  def self.rate; end # @def top\nend\nLIMIT = 1 # @def topLimit',
      'app/billing/tariff.rb': 'class Billing::Tariff\n  def self.rate; end # @def billing\nend',
      'app/base.rb': `class Base
  LIMIT = 2 # @def baseLimit
  class Tariff
    def self.rate; end # @def inherited
  end
end`,
      'app/use.rb': `module Billing
  class Close < Base
    def run
      Tariff.rate # @calls billing
      ::Tariff.rate # @calls top
      LIMIT # @reads baseLimit
    end
  end
end
class Billing::Open
  def run = Tariff.rate # @calls top
end
class Child < Base
  def run = Tariff.rate # @calls inherited
end
Other = Billing::Tariff
Other.rate # @calls billing
Child::Tariff.rate # @calls inherited
Faraday::Tariff.rate # @calls none @external Faraday::Tariff.rate
Close.new.run # @calls none @unresolved`,
    });
  });

  it('make one node of a reopened class, and keep what its other bodies do in their own files', async () => {
    const graph = await check({
      'lib/a.rb': '# Another thing.\nclass Pot\n  include Lid\n  setup # @calls setup\n  def b = a # @calls a\nend',
      'lib/lid.rb': 'module Lid\n  def close; end # @def close\nend',
      'lib/pot.rb':
        '# A pot.\nclass Pot\n  def self.setup; end # @def setup\n  def a = close # @def a @calls close\nend',
    });
    const pots = graph.nodes.filter(({ properties }) => properties.name === 'Pot');
    expect(pots).toMatchObject([{ key: 'Pot', properties: { file: 'lib/pot.rb', doc_comment: 'A pot.' } }]);
    expect(pairs(graph, 'HAS_METHOD')).toContain('Pot > Pot.b');
    expect(pairs(graph, 'IMPLEMENTS')).toEqual(['Pot > Lid']);
  });

  it("keep two applications apart, and share the tree's gems", async () => {
    const user = (name) => `class User # @def ${name}User\n  def name; end # @def ${name}\nend`;
    await check({
      'admin/Gemfile': '',
      'admin/user.rb': user('admin'),
      'admin/main.rb': 'User.new.name # @calls admin, adminUser\nMoney.zero # @calls zero',
      'shop/Gemfile': '',
      'shop/user.rb': user('shop'),
      'shop/main.rb': 'User.new.name # @calls shop, shopUser',
      'money/Gemfile': 'gemspec',
      'money/money.gemspec': '',
      'money/lib/money.rb': 'module Money\n  def self.zero; end # @def zero\nend',
    });
  });

  it("take an opened library's class for a patch", async () => {
    await check({
      Gemfile: "gem 'faraday'",
      'config/patch.rb': `class String
  def shout; end # @def shout
end
module Faraday
  class Connection
    def retrying; end # @def retrying
  end
end
if old?
  def YAML.safe(text); end
end`,
      'main.rb': `"a".shout # @calls shout
Faraday::Connection.new.retrying # @calls retrying
Faraday::Connection.new.get # @external Faraday::Connection.get
YAML.safe("") # @calls none @unresolved`,
    });
  });
});

describe('methods', () => {
  it("follow Ruby's order of mixins, on both sides and through super", async () => {
    const graph = await check({
      'a.rb': `module A
  def go; end # @def a
end
module B
  def go = super # @def b @calls none @unresolved
  def self.included(base) = base.extend(ClassMethods)
  module ClassMethods
    def macro; end # @def macro
  end
end
module First
  def go = super # @def first @calls own
end
module Tools
  module_function
  def tool = other # @def tool @calls other
  def other; end # @def other
end
module Selfish
  extend self
  def mine; end # @def mine
end
class Base
  def go; end # @def base
  class << self
    def make = new # @def make
  end
end
class Pot < Base # @def Pot
  include A
  include B
  prepend First
  macro # @calls macro
  def go = super # @def own @calls b
  def self.make = super # @def potMake @calls make
end
module Bundle
  def self.included(base) = base.include(B)
end
class Jar
  include Bundle
  macro # @calls macro
end
module Layered
  def self.included(base)
    base.include(B)
    base.extend(Own)
  end
  module Own
    def macro; end # @def laterMacro
  end
end
class Urn
  include Layered
  macro # @calls laterMacro
end
class Bowl < Base
  include A, B
end
Pot.new.go # @calls first, Pot
Bowl.make.go # @calls make, a
Pot.make.go # @calls potMake, first
Tools.tool # @calls tool
Selfish.mine # @calls mine
Pot.go # @calls none @unresolved`,
    });
    expect(pairs(graph, 'OVERRIDES')).toEqual(['First.go > Pot.go', 'Pot.go > B.go', 'Pot.make > Base.make']);
  });

  it("bind a module's call on self only where all its includers agree", async () => {
    await check({
      'a.rb': `module Named
  def show
    title # @calls title
    size # @calls none @unresolved
  end
end
class Base
  def title; end # @def title
end
class A < Base
  include Named
  def size; end
end
class B < Base
  include Named
  def size; end
end`,
    });
  });

  it('come from macros', async () => {
    const graph = await check({
      'a.rb': `class Pen # @def Pen
  def write; end # @def write
end
Point = Struct.new(
  :x # @def x
) do
  def far = x # @def far @calls x
end
Size = Data.define(:wide) # @def wide
class Desk
  extend Forwardable
  attr_reader :pen # @def pen
  attr_accessor :owner # @def owner
  def_delegators :@pen, :write # @def forwarded @calls write
  delegate :write, to: :pen, prefix: true # @def prefixed @calls write
  alias tool pen # @def tool @calls pen
  define_method(:spare) { pen } # @def spare @calls pen
  def initialize # @def init
    @pen = Pen.new # @writes pen
  end
  private def hidden; end
  private
  def secret; end
end
desk = Desk.new # @calls init
desk.tool.write # @calls tool, write
desk.spare.write # @calls spare, write
desk.write # @calls forwarded
desk.pen_write # @calls prefixed
desk.owner = Pen.new # @calls owner, Pen
desk.owner.write # @calls owner, write
desk.send(:pen).write # @calls pen, write
desk.send(name) # @calls none
[desk].map(&:pen).each { it.write } # @calls pen, write
point = Point.new(1)
point.far # @calls far
size = Size.new(wide: 1)
size.wide # @calls wide`,
    });
    const hidden = graph.nodes.filter(
      ({ label, properties }) => label === 'Method' && properties.visibility === 'private',
    );
    expect(hidden.map(({ key }) => key)).toEqual(['Desk.hidden', 'Desk.secret']);
  });

  it('are not taken from where a definition only seems to stand', async () => {
    await check({
      'a.rb': `class Row < Array
  alias old_size size # @calls none @unresolved
  def size; end
  Loader.on_load(:base) do
    def late; end
  end
  Cell = Options.new(:a) do
    def wide; end # @def wide
  end
  def run(cell = Cell.new)
    late # @calls none
    wide # @calls none
    cell.wide if cell.is_a?(Cell) # @calls wide
  end
end`,
    });
  });

  it('outside any class bind only where their file is loaded', async () => {
    await check({
      'bin/a.rb': 'def helper; end # @def helper',
      'bin/b.rb': 'require_relative "a"\nhelper # @calls helper\n"".helper # @calls none',
      'lib/shop.rb': 'module Shop\n  LIMIT = 1 # @def limit\n  def open?; end # @def open\nend',
      'lib/setup.rb': 'include Shop',
      'bin/d.rb': 'require "setup"\nclass D\n  def run = open?(LIMIT) # @calls open @reads limit\nend',
      'bin/e.rb': 'open?(LIMIT) # @calls none @reads none',
      'bin/c.rb': 'helper # @calls none @unresolved',
      Rakefile:
        'def tidy; end # @def tidy\nnamespace :a do # @external main.namespace\n  task(:b) { tidy } # @calls tidy\nend',
    });
  });
});

const PETS = `class Cat # @def Cat
  def speak; end # @def cat
  def [](key); end # @def index
end
class Dog
  def speak; end # @def dog
end
`;

describe('values', () => {
  it('follow assignments, branches, loops, tests of class and yields', async () => {
    await check({
      'a.rb': `${PETS}
class Home
  def pet = @pet ||= Cat.new
  def visit = yield(Dog.new)
  def run(given, wet)
    a = Cat.new
    a.speak # @calls cat
    a[1] # @reads index
    a = Dog.new
    a.speak # @calls dog
    a = Cat.new if wet
    a.speak # @calls none @unresolved
    b = Cat.new
    given.each do
      b.speak # @calls none
      b = Dog.new
    end
    given.speak # @calls none @unresolved
    given.speak if given.is_a?(Dog) # @calls dog
    case given
    when Cat then given.speak # @calls cat
    end
    c, d = Cat.new, Dog.new
    d.speak # @calls dog
    visit do |guest|
      guest.speak # @calls dog
    end
    e = pet.dup
    e.speak # @calls cat
    <<~TEXT
      #{c.speak} # @calls cat
    TEXT
  rescue Dog => error
    error.speak # @calls dog
  end
end`,
    });
  });

  it('of a field include what subclasses and its writer assign', async () => {
    await check({
      'a.rb': `${PETS}
class Home
  attr_writer :guest
  def initialize
    @own = Cat.new
    @pet = Cat.new
    @guest = Cat.new
  end
  def run
    @own.speak # @calls cat
    @pet.speak # @calls none
    @guest.speak # @calls none
  end
end
class Farm < Home
  def swap = @pet = Dog.new
end
Home.new.guest = Dog.new`,
    });
  });
});

describe('a block', () => {
  it('has the self that its method gives it, and none where that cannot be told', async () => {
    await check({
      'a.rb': `class Builder
  def initialize(&block) = instance_eval(&block)
  def self.app(&block) = new(&block)
  def use; end # @def builder
end
class Later
  def keep(&block) = @block = block
  def now(&block) = block.call
end
class App
  def self.use; end # @def onClass
  def use; end # @def app
  after_save { use } # @calls none @unresolved
  validate if: -> { use } # @calls none @unresolved
  %w[a].each { use } # @calls onClass
  def run(other)
    builder, later = Builder.new, Later.new
    other.each { use } # @calls app
    Builder.app do
      use # @calls builder
    end
    builder.instance_exec { use } # @calls builder
    other.instance_eval { use } # @calls none
    Mail.deliver { use "send it" } # @calls none
    other.keep { use } # @calls none
    later.now do
      use # @calls app
    end
  end
end
Builder.class_eval do
  def extra = use # @def extra @calls builder
end
made = Builder.new
made.extra # @calls extra`,
    });
  });
});

describe('specs', () => {
  it('see the helpers of the groups around them, and no others', async () => {
    const graph = await check({
      'lib/pets.rb': PETS,
      'spec/support/shared.rb': `module Helpers
  def sign_in; end # @def signIn
end
RSpec.configure { |config| config.include Helpers }
RSpec.shared_context "wet" do
  let(:towel) { 1 } # @def towel
end`,
      'spec/cat_spec.rb': `RSpec.describe Cat do
  let(:friend) { Dog.new } # @def outer
  before { friend.speak } # @calls outer, dog
  it { subject.speak } # @calls cat
  it { described_class.new.speak } # @calls cat, Cat
  it { sign_in } # @calls signIn
  it { inner } # @calls none
  context "with another" do
    include_context "wet"
    let(:friend) { Cat.new } # @def nested
    subject(:inner) { Dog.new } # @def inner
    [1].each do
      it { expect { friend.speak }.to raise_error } # @calls nested, cat
    end
    it { subject.speak } # @calls inner, dog
    it { towel } # @calls towel
  end
end`,
      'test/dog_test.rb': `require "minitest/autorun"
class DogTest < Minitest::Spec
  def dog = Dog.new # @def helper
  before { @cat = Cat.new }
  describe "barking" do
    it("is loud") { dog.speak } # @calls helper, dog
    it("scares") { @cat.speak } # @calls cat
    it("adds") do
      define_singleton_method(:extra) { Dog.new } # @def extra
      extra.speak # @calls extra, dog
    end
    it("adds no more") { extra } # @calls none
    it("holds") { assert true } # @external Minitest::Spec.assert
  end
end`,
    });
    const tests = graph.nodes.filter(({ properties }) => properties.test_flag).map(({ properties }) => properties.file);
    expect(new Set(tests)).toEqual(new Set(['spec/support/shared.rb', 'spec/cat_spec.rb', 'test/dog_test.rb']));
  });
});

describe('files', () => {
  it('are required by relative path and through the load path', async () => {
    const { graph } = await linkFiles({
      'lib/shop/cart.rb': '',
      'lib/shop.rb': 'require "shop/cart"\nrequire_relative "shop/cart"\nrequire "json"\nrequire_relative "gone"',
    });
    const targets = sitesOf(graph, 'IMPORTS').map(({ target }) => target);
    expect(targets).toEqual(['lib/shop/cart.rb:1', 'lib/shop/cart.rb:1', 'external json', 'unresolved']);
  });

  it.each([
    ['as they are', (text) => text],
    ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ])('of Bundler give packages and their dependencies, %s', async (_, saved) => {
    const { graph } = await linkFiles({
      Gemfile: saved(`gemspec
gem "rack", "~> 3.0", ">= 3.0.1", require: false
# gem "retired"
gem "pry", group: :development
group :test do
  platforms(:mri) { gem "rspec" }
end`),
      'shop.gemspec': saved(`Gem::Specification.new do |s|
  s.name = "shop-core".freeze
  s.version = "1.2.0"
  s.add_dependency "money", ["~> 6"]
  s.add_development_dependency "rake"
end`),
      'lib/shop.rb': saved('module Totals\n  def total; end\nend\nclass Cart\n  include Totals\nend'),
    });
    const needs = graph.edges.filter(({ type }) => type === 'DEPENDS_ON');
    expect(needs.map(({ src, dst, properties: { version, scope } }) => `${src} ${dst} ${version} ${scope}`)).toEqual([
      'gem:@Gemfile gem:rack ~> 3.0, >= 3.0.1 runtime',
      'gem:@Gemfile gem:pry null dev',
      'gem:@Gemfile gem:rspec null test',
      'gem:shop-core gem:money ~> 6 runtime',
      'gem:shop-core gem:rake null dev',
    ]);
    expect(graph.nodes.find(({ key }) => key === 'Totals.total').properties.exported_as).toEqual(['Cart.total']);
  });

  it("keep a name's marks in the ledger, and explain locals", async () => {
    const files = {
      'a.rb':
        'class A\n  def paid; end\n  def run(x)\n    paid = x.paid?\n    x.paid = @paid = paid\n    "paid"\n  end\nend',
    };
    const { graph } = await linkFiles(files);
    expect(sitesOf(graph, 'CALLS').map(({ name }) => name)).toEqual(['paid?', 'paid=']);
    expect(await unexplained(files, 'paid')).toEqual(['a.rb:5', 'a.rb:6']);
  });

  it('that are broken, circular or deeply nested are still read', async () => {
    const { parsed, graph } = await linkFiles({
      'broken.rb': 'class Kept\n  def fine; end\nend\ndef (',
      'circle.rb': 'class A < B; end\nclass B < A; include A; end\nX = Y\nY = X\nclass C < X; end\nA.new.go\nC.go',
      'deep.rb': `x = a${'.b'.repeat(3000)}\n${'go { '.repeat(600)}${'}'.repeat(600)}`,
    });
    expect(parsed.map(({ facts }) => facts.partial)).toEqual(['syntax error at line 4', undefined, undefined]);
    expect(graph.nodes.map(({ key }) => key)).toContain('Kept.fine');
  });
});
