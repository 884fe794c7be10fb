import { expect, test } from 'vitest';
import { check, checkReach } from './support.ts';

const php = (strings) => `<?php ${strings.raw.join('')}`;

test("Laravel's routes take the prefixes of their groups and of whatever loads their files", async () => {
  const sites = await check({
    'bootstrap/app.php': php`use Illuminate\Foundation\Application; use Illuminate\Support\Facades\Route;
      return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', health: '/up', // @serves GET /up
        api: __DIR__.'/../routes/api.php', apiPrefix: 'v2',
        then: function () { Route::group(['prefix' => 'hooks'], function () { require base_path('routes/hooks.php'); }); });`,
    'routes/hooks.php': php`
      Route::post('paid', fn () => 1); // @serves POST /hooks/paid
      foreach (['a' => A::class, 'b' => B::class] as $name => $class)
        Route::get("$name{format?}", $class); // @serves GET /hooks/a, GET /hooks/a{}, GET /hooks/b, GET /hooks/b{}`,
    'routes/api.php': php`use Illuminate\Support\Facades\Route;
      Route::name('x.')->prefix('camp')->group(function () {
        Route::apiResource('tents', T::class)->except('update', 'store'); // @serves GET /v2/camp/tents, GET /v2/camp/tents/{}, DELETE /v2/camp/tents/{}
        Route::resource('tents.pegs', P::class)->shallow()->only(['create', 'edit']); // @serves GET /v2/camp/tents/{}/pegs/create, GET /v2/camp/pegs/{}/edit
        Route::apiSingleton('me', M::class); // @serves GET /v2/camp/me, PUT /v2/camp/me, PATCH /v2/camp/me
        require __DIR__ . '/more.php';
      });`,
    'routes/more.php': php`Route::match(['get', 'post'], 'find/{word?}', F::class); // @serves GET /v2/camp/find, POST /v2/camp/find, GET /v2/camp/find/{}, POST /v2/camp/find/{}`,
    'routes/web.php': php`
      Route::redirect('/old', '/new'); // @serves * /old
      Route::view('/about', 'about'); // @serves GET /about
      Route::prefix('files')->get('{path}', F::class)->where('path', '.*'); // @serves GET /files/{}
      Cache::get('/key', 1); Route::current()->get('a', 1);`,
    'routes/unloaded.php': php`Route::get('lost', F::class); // @serves GET /lost`,
  });
  expect(sites.find(({ path }) => path === '/files/{}').rest).toBe(true);
  expect(sites.filter(({ path, dropped }) => dropped && !path.includes('{}')).map(({ path }) => path)).toEqual([
    '/lost',
  ]);
});

test("PHP's clients reach the actions that routes name, in each spelling", () =>
  checkReach({
    api: {
      'app/Provider.php': php`namespace App; use Illuminate\Support\Facades\Route;
        class Provider { protected $namespace = 'App\Http';
          function map() { Route::namespace($this->namespace)->group(base_path('routes/web.php')); } }`,
      'routes/web.php': php`use App\Http\Tents;
        Route::get('a', [Tents::class, 'a']); Route::post('b', 'Tents@b'); Route::put('c/{id}', Tents::class);
        Route::controller(Tents::class)->group(function () { Route::delete('d', 'd'); });
        Route::get('e', ['as' => 'e', 'uses' => 'Tents@e']);`,
      'app/Http/Tents.php': php`namespace App\Http; class Tents {
        function a() {} // @handler a
        function b() {} // @handler b
        function __invoke() {} // @handler c
        function d() {} // @handler d
        function e() {} // @handler e
      }`,
    },
    web: {
      'config/services.php': php`return ['camp' => ['url' => env('CAMP_URL', 'http://api:8000')]];`,
      'app/Caller.php': php`use Illuminate\Support\Facades\Http; use GuzzleHttp\Client; use GuzzleHttp\Psr7\Request;
        use Symfony\Component\HttpClient\HttpClient;
        function run($id) {
          Http::baseUrl(config('services.camp.url'))->withToken('t')->get('a')->json(); // @reaches a
          Http::macro('camp', fn () => Http::baseUrl('http://api:8000/c'));
          Http::camp()->put("/$id"); // @reaches c
          $client = new Client(['base_uri' => 'http://api:8000/c/']);
          $client->postAsync('/b'); // @reaches b
          $client->post('b');
          $client->send(new Request('PUT', "$id")); // @reaches c
          HttpClient::createForBaseUri($_ENV['CAMP'] ?? 'http://api:8000')->request('GET', '/e'); // @reaches e
          $curl = curl_init(); // @reaches d
          curl_setopt_array($curl, [CURLOPT_URL => rtrim(getenv('CAMP') ?: 'http://api:8000', '/') . '/d']);
          curl_setopt($curl, CURLOPT_CUSTOMREQUEST, 'DELETE');
          file_get_contents('http://api:8000/a'); // @reaches a
          file_get_contents('/a');
        }`,
    },
  }));

test("Symfony's, Slim's and Lumen's routes", () =>
  check({
    'shop/config/routes.yaml': `
controllers: { resource: ../src/Controller/, type: attribute, prefix: /shop }
admin: { resource: routes/admin.yaml, prefix: /admin }
when@dev: { debug: { path: /debug, controller: 'App\\Plain::list' } }`,
    'shop/config/routes/admin.yaml': `list: { path: '/list/{page}', controller: 'App\\Plain::list', methods: GET|HEAD, defaults: { page: 1 } }`,
    'shop/src/Plain.php': php`namespace App; class Plain {
      function list() {} // @serves GET /admin/list, GET /admin/list/{}, HEAD /admin/list, HEAD /admin/list/{}
    }`,
    'shop/src/Controller/Lifts.php': php`namespace App; use Symfony\Component\Routing\Annotation\Route;
      /** @Route("/lifts") */
      class Lifts {
        /**
         * @Route(path="/{id}.{_format}", methods={"PUT"},
         *   defaults={"_format": "json"})
         */
        function put() {} // @serves PUT /shop/lifts/{}.{}, PUT /shop/lifts/{}
        #[Route(['en' => '/open/{n<\d{1,2}>}', 'nl' => '/los'], methods: 'GET')]
        function open($n = 1) {} // @serves GET /shop/lifts/open, GET /shop/lifts/open/{}, GET /shop/lifts/los
      }`,
    'slim/app/routes.php': php`use Slim\App;
      return function (App $app) {
        $app->get('/news[/{year:[0-9]+}]', News::class); // @serves GET /news, GET /news/{}
        $app->group('/users', function ($group) {
          $group->map(['PUT'], '/{id}', Users::class . ':put'); // @serves PUT /users/{}
          $group->group('/old', function () { $this->post('', 'x'); }); // @serves POST /users/old
        });
        $app->getContainer()->get('db', 1);
      };`,
    'lumen/bootstrap/app.php': php`$app = new Laravel\Lumen\Application();
      $app->router->group(['prefix' => 'l'], function ($router) { require __DIR__ . '/../routes/web.php'; });`,
    'lumen/routes/web.php': php`$router->group(['prefix' => 'v1'], function () use ($router) {
      $router->get('keys', 'Keys@all'); // @serves GET /l/v1/keys
    });`,
  }));

test("a request follows the name of Laravel's route", () =>
  check({
    'routes/web.php': php`use Illuminate\Support\Facades\Route;
      Route::name('camp.')->prefix('camp')->group(function () {
        Route::get('map/{zone}', M::class)->name('map'); // @serves GET /camp/map/{}
        Route::resource('tents', T::class)->only('store'); // @serves POST /camp/tents
      });`,
    'tests/CampTest.php': php`class CampTest extends \Illuminate\Foundation\Testing\TestCase { function testA() {
      $this->get(route('camp.map', 1)); // @requests GET /camp/map/{}
      $this->post(route('camp.tents.store')); // @requests POST /camp/tents
      $this->get(route('map')); // @requests ?
    } }`,
  }));
