import { expect, test } from 'vitest';
import { replySchema } from '../../src/query/across/lookup.ts';
import { matchAll } from '../../src/query/wire/match.ts';
import { check, matchRepositories } from './support.ts';

/** For each URL, the last names of the handlers that a request for it reaches. */
async function reached(server, urls) {
  const client = { 'a.js': urls.map((url) => `fetch('${url}');`).join('\n') };
  const { matches } = await matchRepositories({ server, client });
  const names = ({ routes }) =>
    routes
      .map(({ symbol }) => symbol.split('.').at(-1))
      .sort()
      .join(' ');
  return Object.fromEntries(matches.map((match) => [urls[match.request.line - 1], names(match)]));
}

const expectReached = async (server, wanted) => expect(await reached(server, Object.keys(wanted))).toEqual(wanted);

test('a wildcard within a segment takes only what starts alike', () =>
  expectReached(
    {
      'a.js': `const app = require('express')(); function books() {} function files() {} function images() {}
        app.get('/books*', books); app.get('/files/*', files); app.get('/files/img-*', images);`,
    },
    {
      '/books': 'books',
      '/bookshelf/1': 'books',
      '/book': '',
      '/invoices': '',
      '/files/img-1': 'images',
      '/files/a': 'files',
    },
  ));

test("Spring's lone star takes one segment, and its versions count", () =>
  expectReached(
    {
      'A.java': `import org.springframework.web.bind.annotation.*;
        @RestController class A { @GetMapping("/one/*") void one() {} @GetMapping("/all/**") void all() {}
          @GetMapping(path = "/v", version = "1.0") void first() {}
          @GetMapping(path = "/v", params = "api-version=2") void second() {} }`,
    },
    { '/one/a': 'one', '/one/a/b': '', '/all/a/b': 'all', '/v?api-version=1': 'first', '/v?api-version=2.0': 'second' },
  ));

test('an API version in the query or the path chooses among routes', () =>
  expectReached(
    {
      'A.cs': `using Microsoft.AspNetCore.Mvc; using Asp.Versioning;
        [ApiVersion("1.0"), ApiVersion(2.0), Route("cups"), Route("v{version:apiVersion}/cups")]
        public class CupsController : ControllerBase {
          [HttpGet, MapToApiVersion(1)] public void Old() {}
          [HttpGet, MapToApiVersion("2.0")] public void New() {}
          [HttpGet("both")] public void Both() {}
        }`,
      'Program.cs': `var app = WebApplication.Create();
        var pots = app.MapGroup("pots").HasApiVersion(1.0).HasApiVersion(new ApiVersion(1, 1));
        pots.MapGet("/", Pots.All).MapToApiVersion(1, 1);
        class Pots { public static void All() {} }`,
    },
    {
      '/cups': 'New Old',
      '/cups?a=1&api-version=2': 'New',
      '/cups/both?api-version=3.0': '',
      '/v1/cups': 'Old',
      '/v2.0/cups/both': 'Both',
      '/v3/cups': '',
      '/pots?api-version=1.1': 'All',
      '/pots?api-version=1.0': '',
    },
  ));

test('a route that states nothing below an unknown prefix fits nothing', () =>
  expectReached(
    { 'a.js': `const r = require('express').Router(); function one() {} r.get('/:id', one);` },
    { '/health': '' },
  ));

test('a URL that states no path is unknown, and not the root', () =>
  check({
    'a.js': `export function ask(url, host, query) {
        fetch('?page=2'); // @requests ?
        fetch((url || '') + '?' + query); // @requests ?
        fetch(url + '&sign=' + query); // @requests ?
        fetch('https://' + host + '/'); // @requests ?
        fetch('/?' + query); // @requests GET /
        fetch('http://localhost:3000'); // @requests GET /
      }`,
    'A.cs': `using System.Net.Http;
      class A(HttpClient http) {
        void Ask(string query) => http.GetAsync("?" + query); // @requests ?
      }`,
  }));

test('the routes of a far plane keep their API versions, and one with no protocol is HTTP', async () => {
  const { planes } = await matchRepositories({
    server: {
      'A.cs': `using Microsoft.AspNetCore.Mvc; using Asp.Versioning;
        [ApiVersion(1), ApiVersion(2), Route("v{version:apiVersion}/cups")]
        public class CupsController : ControllerBase {
          [HttpGet, MapToApiVersion(1)] public void Old() {}
          [HttpGet, MapToApiVersion(2)] public void New() {}
        }`,
    },
    client: { 'a.js': "fetch('/v2/cups');" },
  });
  const [server, client] = planes;
  const far = { ...replySchema.shape.routes.parse(server), plane: 'server' };
  const stated = { ...client, sites: client.sites.map((site) => ({ ...site, protocol: 'http' })) };
  const [{ routes }] = matchAll([far, stated]);
  expect(routes.map(({ symbol }) => symbol.split('.').at(-1))).toEqual(['New']);
});
