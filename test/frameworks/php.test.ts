import { expect, test } from 'vitest';
import { Programs } from '../../builder/flow/program.ts';
import { addHops } from '../../builder/frameworks/hops/index.ts';
import { check, sitesOf as edgesOf, linkFiles } from '../support/link.ts';
import { sitesOf } from '../wire/support.ts';

const php = (strings) => `<?php ${strings.raw.join('')}`;

test("Laravel's container, facades, Eloquent, Blade and Twig carry the tree's classes", async () => {
  const { edges } = await check({
    'app/Models.php': php`namespace App; use Illuminate\Database\Eloquent\{Model, Relations\HasMany};
      class Plot extends Model {
        function beds(): HasMany { return $this->hasMany(Bed::class); } // @def beds
        function scopeVacant($query) {} // @def vacant
        function getFullNameAttribute() {} // @def fullName
      }
      class Bed extends Model {
        function getCrop() {} // @def crop
      }
      class Water extends \Illuminate\Support\Facades\Facade { static function getFacadeAccessor() { return 'bed'; } }`,
    'app/Provider.php': php`namespace App; $app->singleton('bed', fn () => new Bed);`,
    'app/run.php': php`namespace App;
      $plot = Plot::where('a', 1)->vacant()->first(); // @calls vacant
      $plot->full_name; // @reads fullName
      $plot->beds->each(fn ($bed) => $bed->getCrop()); // @reads beds @calls crop
      $plot->beds()->latest()->firstOrFail()->getCrop(); // @calls beds, crop
      Bed::factory()->create()->getCrop(); // @calls crop
      Bed::factory(2)->create()->getCrop(); // @calls none
      Water::getCrop(); // @calls crop
      app(Bed::class)->getCrop(); // @calls crop
      view('plots.show', compact('plot'));
      $twig->render('bed.twig', ['beds' => $plot->beds]);`,
    'resources/views/plots/show.blade.php': `@foreach ($plot->beds as $each) @include('bed', ['bed' => $each]) @endforeach`,
    'resources/views/bed.blade.php': `{{ $bed->getCrop() }} {{-- @calls crop --}}\n{{-- $bed->getCrop() @calls none --}}`,
    'templates/bed.twig': '{% for bed in beds %}{{ bed.crop }}{% endfor %} {# @calls crop #}',
  });
  expect(edges.filter(({ type }) => type === 'RENDERS')).toHaveLength(3);
});

test("PHP's brokers and gRPC clients", async () => {
  const sites = await sitesOf({
    'cart.proto': 'syntax = "proto3"; package shop; service Cart { rpc Add(A) returns (A); } message A {}',
    'run.php': php`use PhpAmqpLib\Connection\AMQPStreamConnection;
      (new AMQPStreamConnection('h'))->channel()->basic_publish($message, '', 'mail');
      (new RdKafka\Producer())->newTopic('paid')->produce(0, 0, 'x');
      (new Redis())->publish('news', 'x');
      (new Shop\CartClient('cart:50051', [Grpc\ChannelCredentials::createInsecure()]))->Add($a);`,
  });
  expect(sites.map(({ path }) => path).sort()).toEqual(['mail', 'news', 'paid', 'shop.Cart/Add']);
});

test("Laravel's bus runs a plain class that it is given", async () => {
  const linked = await linkFiles({
    'app/run.php': php`namespace App;
      class Dig { static function of(): self { return new self; } function handle() {} }
      class Sow { function handle() {} }
      class Plots { use \Illuminate\Foundation\Bus\DispatchesJobs;
        function store() { $this->dispatchSync(Dig::of()); Sow::dispatch(); } }`,
  });
  addHops(linked, linked.tree, new Programs(linked));
  expect(edgesOf(linked.graph, 'ENQUEUES').map(({ site, target }) => `${site} ${target}`)).toEqual([
    'app/run.php:5 app/run.php:2',
  ]);
});

test("a check runs the method of its model's policy", async () => {
  const policy = (name) =>
    `<?php namespace App\\Policies; class ${name}Policy { function dig() {} function viewAny() {} }`;
  const linked = await linkFiles({
    'app/Policies/PlotPolicy.php': policy('Plot'),
    'app/Policies/BedPolicy.php': policy('Bed'),
    'app/run.php': php`namespace App; use Illuminate\Support\Facades\Gate;
      class Plot {} class Bed {} class Pond {} class Shed {}
      Gate::policy(Pond::class, Policies\BedPolicy::class);
      function run($user, Plot $plot, Pond $pond, Shed $shed, $rules) {
        $user->can('dig', $plot);
        Gate::authorize('view-any', [Bed::class, $plot]);
        Gate::allows('dig', $pond);
        $user->can('dig', $shed) && $rules->check('dig', $plot);
      }`,
  });
  addHops(linked, linked.tree, new Programs(linked));
  expect(edgesOf(linked.graph, 'SENDS').map(({ site, target, name }) => `${site} ${target} ${name}`)).toEqual([
    'app/run.php:5 app/Policies/PlotPolicy.php:1 dig',
    'app/run.php:6 app/Policies/BedPolicy.php:1 viewAny',
    'app/run.php:7 app/Policies/BedPolicy.php:1 dig',
  ]);
});
