import { describe, expect, it } from 'vitest';
import { check, linkFiles, sitesOf, unexplained } from '../support/link.ts';

describe('PHP', () => {
  it('binds names by namespace, alias and the global fallback, in any letter case', () =>
    check({
      'helpers.php': `<?php
function chill() {} // @def globalChill
function weigh() {} // @def globalWeigh
const LIMIT = 1; // @def limit
define('DEPTH', 2); // @def depth
class Vat { static function fill() {} } // @def globalVat`,
      'cold.php': `<?php
namespace Dairy\\Cold;
function chill() {} // @def chill
const LIMIT = 2; // @def coldLimit
class Vat { // @def vat
  static function fill() { // @def fill
    chill(); // @calls chill
    weigh(); // @calls globalWeigh
    \\chill(); // @calls globalChill
    trim(''); // @external trim
    return LIMIT + DEPTH; // @reads coldLimit, depth
  }
}`,
      'warm.php': `<?php
namespace Dairy\\Warm {
  use Dairy\\Cold;
  use Dairy\\Cold\\{Vat as Tank, function chill as cool, const LIMIT};
  use Acme\\Pump;
  tank::FILL(); // @calls fill
  Cold\\Vat::fill(); // @calls fill
  new \\dairy\\cold\\VAT; // @calls vat
  COOL(LIMIT); // @calls chill @reads coldLimit
  Vat::fill(); // @calls none @external Dairy.Warm.Vat.fill
  (new Pump)->run(); // @external Acme.Pump.run
  array_map('weigh', []); // @reads globalWeigh
}
namespace {
  Vat::fill(LIMIT); // @calls globalVat @reads globalVat, limit
  Tank::fill(); // @calls none
}`,
    }));

  it('chooses among namesakes as Composer and `require` would, or not at all', async () => {
    const vat = (marker) => `<?php namespace Dairy; class Vat { function fill() {} } // @def ${marker}`;
    const graph = await check({
      'composer.json': `{ "name": "Dairy/Core", "autoload": { "psr-4": { "Dairy\\\\": "src/" } },
        "require": { "php": ">=8", "ext-json": "*",
          "acme/pump": "^2" },
        "require-dev": { "phpunit/phpunit": "^11" } }`,
      'src/Vat.php': vat('loaded'),
      'old/Vat.php': vat('old'),
      'plugin/composer.json': '{}',
      'plugin/Vat.php': vat('plugin'),
      'plugin/run.php': '<?php (new Dairy\\Vat)->fill(); // @calls plugin',
      'lib/a.php': '<?php function stir() {} // @def a',
      'lib/b.php': '<?php function stir() {} // @def b',
      'lib/polyfill.php': `<?php if (!function_exists('array_find')) { function array_find() {} } // @def polyfill`,
      'bin/one.php': `<?php require_once dirname(__DIR__) . '/lib/a.php';
require __DIR__ . '/../vendor/autoload.php';
include $page;
stir(); // @calls a
array_find([], 'x'); // @calls none
(new Dairy\\Vat)->fill(); // @calls loaded`,
      'bin/two.php': '<?php stir(); // @calls none @unresolved',
    });
    expect(sitesOf(graph, 'IMPORTS').map(({ target }) => target)).toEqual([
      'lib/a.php:1',
      'external vendor/autoload.php',
      'unresolved',
    ]);
    const needs = graph.edges.filter(({ type }) => type === 'DEPENDS_ON');
    expect(needs.map(({ src, dst, properties }) => `${src} ${dst} ${properties.scope} ${properties.line}`)).toEqual([
      'composer:dairy/core composer:acme/pump runtime 3',
      'composer:dairy/core composer:phpunit/phpunit dev 4',
    ]);
  });

  it('searches traits, parents and interfaces in PHP’s order, and binds static late', () =>
    check({
      'a.php': `<?php
trait Loud {
  function talk() {} // @def loud
  function hum() {} // @def traitHum
  abstract function name();
  function greet() {
    $this->wave(); // @calls wave
    $this->nod(); // @calls none @external Acme.Logs.nod
  }
  function again(): self { return $this; }
}
trait Soft { function talk() {} } // @def soft
class Base implements \\Countable {
  function __construct() {} // @def baseNew
  function hum() {} // @def baseHum
  function name() {} // @def baseName
  static function make(): static { return new static; }
  static function guess() { return new static(); }
  static function plain(): self { return new self; }
  function fluent(): self { return $this; }
}
class Cow extends Base { // @def cow
  use Loud, Soft, \\Acme\\Logs { Soft::talk insteadof Loud; Loud::talk as protected shout; }
  function wave() {} // @def wave
  function go() {
    $this->talk(); // @calls soft
    $this->shout(); // @calls loud
    $this->hum(); // @calls traitHum
    parent::hum(); // @calls baseHum
    $this->name(); // @calls baseName
    $this->log(); // @external Acme.Logs.log
    parent::__construct(); // @calls baseNew
    static::wave(); // @calls wave
    [$a, $b, $c, $d, $e] = [Cow::make(), Cow::guess(), Cow::plain(), $this->fluent(), $this->again()];
    $a->wave(); // @calls wave
    $b->wave(); // @calls wave
    $c->wave(); // @calls none @unresolved
    $d->wave(); // @calls wave
    $e->wave(); // @calls wave
    new Cow; // @calls baseNew @types cow
  }
}
class Calf extends \\Acme\\Model implements \\Acme\\Face {
  function go() { $this->save(); } // @external Acme.Model.save
}
enum Breed: string {
  case Jersey = 'j'; // @def jersey
  const BEST = self::Jersey; // @reads jersey
  function label() {} // @def label
}
Breed::from('j')->label(); // @calls label
foreach (Breed::cases() as $breed) $breed->label(); // @calls label
$own = new class(1) extends Base {
  function moo() {} // @def moo
};
$own->moo(); // @calls moo`,
    }));

  it('reads declared types and docblocks', () =>
    check({
      'a.php': `<?php
namespace Farm;
interface Animal { function feed(); } // @def feed
class Cow implements Animal { // @def cow
  function feed() {} // @def cowFeed
  function milk() {} // @def milk
}
class Hen implements Animal { function feed() {} } // @def henFeed
/**
 * @template T of Animal
 * @implements \\IteratorAggregate<int, T>
 */
class Pen implements \\IteratorAggregate {
  /** @return T|null */
  function first(): ?Animal {} // @def first
}
/** @extends Pen<Cow> */
class Shed extends Pen {}
interface Source { /** @return list<Cow> */ function all(); }
class Field implements Source { function all(): array { return load(); } }
/**
 * @phpstan-type Row array{cow: Cow, 'the hen'?: Hen}
 * @property-read Cow $best // @def best
 * @method static Cow find(int $id, string ...$more) // @def find
 * @mixin Cow
 */
class Barn {
  public Cow $led { get => $this->best; set(Cow $next) { $next->milk(); } } // @calls milk
  function __construct(private readonly ?Cow $cow, public Hen|Cow|null $any) {} // @def ctor
  /**
   * @template T
   * @param class-string<T> $class
   * @return T
   */
  function make(string $class): object {}
  /**
   * @param Cow[] $herd // @types cow
   * @param array<string, array<int, Cow>> $groups
   * @param Row $row
   * @param array{Hen, Cow} $pair
   * @param callable(int): Cow $next
   * @param Hen $stale
   * @param \\Acme\\Collection|Cow[] $old
   */
  function go($herd, array $groups, $row, $pair, $next, Cow $stale, $old, Shed $shed, Pen $pen, Field $field, Cow ...$rest) {
    $this->cow?->milk(); // @calls milk
    $this->any->feed(); // @calls feed
    $this->best->milk(); // @calls milk @reads best
    self::find(1)->milk(); // @calls find, milk
    $this->milk(); // @calls milk
    $herd[0]->milk(); // @calls milk
    foreach ($groups as $name => $group) foreach ($group as $one) $one->milk(); // @calls milk
    $row['cow']->feed(); // @calls cowFeed
    $row['the hen']->feed(); // @calls henFeed
    [, $second] = $pair;
    $second->feed(); // @calls cowFeed
    ['cow' => $keyed] = $row;
    $keyed->feed(); // @calls cowFeed
    $next(1)->milk(); // @calls milk
    $stale->feed(); // @calls cowFeed
    foreach ($old as $one) $one->milk(); // @calls milk
    $shed->first()->feed(); // @calls first, cowFeed
    $pen->first()->feed(); // @calls first, feed
    foreach ($shed as $one) $one->milk(); // @calls milk
    $rest[0]->milk(); // @calls milk
    $made = $this->make(Hen::class);
    $made->feed(); // @calls henFeed
    $all = $field->all();
    $all[0]->milk(); // @calls milk
    array_map(fn ($each) => $each->milk(), $herd); // @calls milk
    /** @var Hen $found */
    $found = lookUp();
    $found->feed(); // @calls henFeed
    $found = lookUp();
    $found->feed(); // @calls none @unresolved
  }
}`,
    }));

  it('follows values along the paths of a body', () =>
    check({
      'a.php': `<?php
class A { function go() {} } // @def a
class B { function go() {} } // @def b
class Keeper {
  private $own;
  private $list = [];
  protected $open;
  function __construct() { $this->own = new A; $this->open = new A; $this->list[] = new B; }
  function each() { yield new B; } // @def each
  function run($x, $ready) {
    $this->own->go(); // @calls a
    $this->open->go(); // @calls none @unresolved
    foreach ($this->list as $item) $item->go(); // @calls b
    foreach ($this->each() as $item) $item->go(); // @calls each, b
    $x->go(); // @calls none @unresolved
    if ($x instanceof A) $x->go(); // @calls a
    elseif ($x instanceof B && $x->go()) {} // @calls b
    $x->go(); // @calls none
    if ($x->part instanceof B) {
      $x->part->go(); // @calls b
      $x = next_one();
      $x->part->go(); // @calls none
    }
    if (!$x instanceof B) return;
    $x->go(); // @calls b
    $v = new A;
    $v->go(); // @calls a
    $v = new B;
    $v->go(); // @calls b
    while ($ready) {
      $v->go(); // @calls none @unresolved
      $v = new A;
    }
    $w = new A;
    try { $w = new B; risky(); } catch (Exception $e) {
      $w->go(); // @calls none
    }
    $s = new A;
    switch ($ready) { case 1: $s = new B; break; default:
      $s->go(); // @calls a
    }
    $s->go(); // @calls none
    $t = new A;
    switch ($ready) { case 1: $t = new B; case 2:
      $t->go(); // @calls none
      break; case 3:
      $t->go(); // @calls a
    }
    $held = new A;
    $f = function () use ($held) { $held->go(); }; // @calls a
    $g = function () { $held->go(); }; // @calls none
    $h = function () use (&$held) { $held = new B; };
    $held->go(); // @calls none
    $one = new A;
    $alias = &$one;
    $alias = new B;
    $one->go(); // @calls none
    Closure::bind(function () { $this->each(); }, $x); // @calls none
    (fn () => $this->each())->call($x); // @calls none
    (fn () => $this->each())->call($this); // @calls each
    $queue = [new A];
    array_unshift($queue, new B);
    $queue[0]->go(); // @calls none
    $class = B::class;
    $made = new $class;
    $made->go(); // @calls b
    $rows = [];
    foreach ($ready as $r) $rows[$r][] = new A;
    $rows[1][2]->go(); // @calls a
  }
}
class Child extends Keeper { function swap() { $this->open = new B; } }`,
    }));

  it('leaves what magic methods answer to the ledger, and follows callables', () =>
    check({
      'magic.php': `<?php
class Magic {
  protected $secret;
  function __call($name, $args) {}
  function __get($name) {}
  protected function hidden() {}
}`,
      'a.php': `<?php
#[Attribute] class Tag {}
class Cart {
  const MAX = 3; // @def max
  public static int $count = 0; // @def count
  public array $items = []; // @def items
  function __construct(
    public private(set) int $size = self::MAX, // @def size @reads max
  ) {}
  function items() {} // @def itemsMethod
  function __invoke() {} // @def invoke
  function go(Magic $magic, Cart $other, $name) {
    $magic->items(); // @calls none @unresolved
    $magic->hidden(); // @calls none @unresolved
    $magic->secret; // @open secret
    $this->$name(); // @unresolved
    $this->items(); // @calls itemsMethod @reads none
    $this->items[] = "{$other->size} of $this->size"; // @writes items @reads size
    static::$count++; // @writes count
    usort($a, [$this, 'items']); // @reads itemsMethod
    $row = [$this, 'nothing']; // @reads none
    $f = $this->items(...); // @reads itemsMethod @calls none
    $f(); // @calls itemsMethod
    $other(); // @calls invoke
    new self(size: 2); // @reads size
  }
}`,
    }));

  it('parses the syntax of PHP 8.4 whole', async () => {
    const { parsed } = await linkFiles({
      'a.php': `<?php final readonly class A {
  final const string NAME = 'a';
  function __construct(public private(set) int $a, protected(set) B $b = new B(), public int $c { get => 1; }) {}
  function go(A|(B&C)|null $x): never { new B()->go(self::{$x}); }
}`,
    });
    expect(parsed[0].facts.partial).toBeUndefined();
  });

  it('reads PHP among HTML, and leaves Blade alone', async () => {
    const graph = await check({
      'lib.php': '\uFEFF<?php\r\nclass Cow { function name() {} } // @def name\r\n',
      'page.phtml': `<h1>name()</h1><?php /** @var Cow $cow */ ?>
<?php foreach ([1] as $n): ?>
  <p><?= $cow->name() ?></p> <!-- @calls name -->
<?php endforeach ?>`,
      'page.blade.php': '{{-- <?php function hidden() {} ?> --}} <?php function blade() {} ?>',
    });
    const inBlade = graph.nodes.filter(({ properties }) => properties.file === 'page.blade.php');
    expect(inBlade.map(({ properties }) => properties.name).sort()).toEqual(['blade', 'page.blade.php']);
  });

  it('follows PHPUnit’s providers and mocks, and Pest’s closures', async () => {
    const graph = await check({
      'src/Tap.php': `<?php namespace Farm;
class Tap { function open() {} } // @def open`,
      'tests/TestCase.php': `<?php namespace Tests;
class TestCase extends \\PHPUnit\\Framework\\TestCase { function signIn() {} } // @def signIn`,
      'tests/TapTest.php': `<?php namespace Tests;
use Farm\\Tap;
use PHPUnit\\Framework\\Attributes\\DataProvider;
class TapTest extends TestCase {
  static function rows() {} // @def rows
  /** @dataProvider rows */ // @reads rows
  #[DataProvider('rows')] // @reads rows
  function testOpen($given) {
    $tap = $this->createMock(Tap::class);
    $tap->expects($this->once())->method('open'); // @reads open
    $tap->method('open'); // @reads open
    $tap->open(); // @calls open
    $this->getMockBuilder(Tap::class)->disableOriginalConstructor()->getMock()->open(); // @calls open
    $this->assertInstanceOf(Tap::class, $given); // @external PHPUnit.Framework.TestCase.assertInstanceOf
    $given->open(); // @calls open
    $mock = \\Mockery::mock(Tap::class);
    $mock->shouldReceive('open'); // @reads open
  }
}`,
      'tests/Pest.php': `<?php pest()->extend(Tests\\TestCase::class)->use(Acme\\Fresh::class)->in('Feature');`,
      'tests/Feature/TapTest.php': `<?php
beforeEach(function () { $this->tap = new Farm\\Tap; });
it('opens', function () {
  $this->signIn(); // @calls signIn
  $this->tap->open(); // @calls open
});`,
      'tests/Unit/PlainTest.php': `<?php it('has no case', fn () => $this->signIn()); // @calls none`,
      'tests/Unit/OwnTest.php': `<?php uses(Tests\\TestCase::class);
test('has its own', fn () => $this->signIn()); // @calls signIn`,
    });
    const flags = Object.fromEntries(graph.nodes.map(({ key, properties }) => [key, properties.test_flag]));
    expect(flags).toMatchObject({ 'Farm.Tap.open': false, 'Tests.TapTest.testOpen': true });
  });

  it('carries types through Doctrine and a PSR container', () =>
    check({
      'a.php': `<?php
use Doctrine\\Common\\Collections\\Collection;
use Doctrine\\ORM\\{EntityManagerInterface, EntityRepository, Mapping as ORM};
#[ORM\\Entity(repositoryClass: Herd::class)]
class Cow { function milk() {} } // @def milk
#[ORM\\Entity]
class Pen { /** @var Collection<int, Cow> */ public Collection $cows; }
class Mapped {}
/** @extends EntityRepository<Cow> */
class Herd extends EntityRepository { function dry() {} } // @def dry
function go(EntityManagerInterface $em, Psr\\Container\\ContainerInterface $container) {
  $em->getRepository(Cow::class)->dry(); // @calls dry
  $em->getRepository(Cow::class)->find(1)->milk(); // @calls milk
  foreach ($em->getRepository(Pen::class)->find(1)->cows as $cow) $cow->milk(); // @calls milk
  $em->getRepository(Mapped::class)->dry(); // @calls none @unresolved
  $container->get(Herd::class)->dry(); // @calls dry
  $container->get('herd')->dry(); // @calls none @unresolved
}`,
    }));

  it('describes declarations, and explains locals', async () => {
    const files = {
      'a.php': `<?php namespace Shop;
interface Priced { function total(); }
class Cart implements Priced {
  private int $total = 0;
  /** Adds up. */
  #[Pure]
  protected function total(int $tax = 0): int { $total = 1; return $total; }
}
// total`,
    };
    const { nodes, edges } = (await linkFiles(files)).graph;
    expect(nodes.find(({ key }) => key === 'Shop.Cart.total').label).toBe('Field');
    expect(nodes.find(({ key }) => key === 'Shop.Cart.total()').properties).toMatchObject({
      signature: 'protected function total(int $tax = 0): int',
      doc_comment: 'Adds up.',
      visibility: 'protected',
      exported_as: ['Shop.Cart.total'],
    });
    const related = edges.filter(({ type }) => /OVERRIDES|IMPLEMENTS|ANNOTATED_BY/.test(type));
    expect(related.map(({ src, type, dst }) => `${src} ${type} ${dst}`).sort()).toEqual([
      'Shop.Cart IMPLEMENTS Shop.Priced',
      'Shop.Cart.total() ANNOTATED_BY Shop.Pure',
      'Shop.Cart.total() OVERRIDES Shop.Priced.total',
    ]);
    expect(await unexplained(files, 'total')).toEqual(['a.php:9']);
  });

  it('reads what it can of broken and of deeply nested code', () =>
    check({
      'a.php': `<?php
function ok() {} // @def ok
/** @param ${'array<'.repeat(3000)} $a */
function deep($a) { return ${'('.repeat(3000)}ok()${')'.repeat(3000)}; } // @calls ok
function long() { return ok()${" . 'a'".repeat(5000)}; } // @calls ok
class Loop extends Loop { function go() { $this->no(); } } // @calls none
function broken() { $x = ; ok(); } // @calls ok`,
    }));
});
