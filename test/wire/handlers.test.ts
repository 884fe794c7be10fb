import { expect, test } from 'vitest';
import { sitesOf } from './support.ts';

/** Each route as `path handler line`, with the handler's last name. */
const handlers = async (files) =>
  (await sitesOf(files)).map(({ path, symbol, line }) => `${path} ${symbol.split(/[./]/).at(-1)} ${line}`).sort();

test('Go: servers, middleware, makers and structs', async () => {
  const code = `package a
    import ("net/http"; kit "github.com/go-kit/kit/transport/http"; "example.com/docs")
    func routes(mux *http.ServeMux) {
      held := kit.NewServer(makeLend(), decode, encode)
      mux.Handle("/kit", held)
      mux.Handle("/chain", chain(list, logged))
      mux.Handle("/file", file("a", decode))
      mux.Handle("/docs", docs.Handler(docs.URL(prefixed("/doc.json"))))
      s := &server{"name"}
      mux.HandleFunc("/method", s.show)
      for _, row := range []row{{"/row1", list}, {"/row2", s.show}} { mux.HandleFunc(row.path, row.handler) }
    }
    type row struct { path string; handler http.HandlerFunc }
    type server struct { name string }
    func (s *server) show() {}
    func makeLend() kit.Endpoint { return func() {} }
    func decode() {}
    func encode() {}
    func list() {}
    func logged(next http.Handler) http.Handler { return next }
    func chain(last http.HandlerFunc, others ...func(http.Handler) http.Handler) http.Handler { return last }
    func file(name string, convert func()) http.HandlerFunc { convert(); return func() {} }
    func prefixed(path string) string { return "/a" + path }`;
  expect(await handlers({ 'go.mod': 'module a', 'a.go': code })).toEqual([
    '/chain list 6',
    '/docs routes 8',
    '/file file 7',
    '/kit makeLend 5',
    '/method show 10',
    '/row1 list 11',
    '/row2 show 11',
  ]);
});

test('JavaScript: wrappers give their line and their handler to the caller', async () => {
  const code = `const app = require('express')();
    function setUp() {
      app.get('/inline', caught(async () => {}));
      app.get('/bound', desk.show.bind(desk));
      app.get('/listed', [caught, list]);
      get('/wrapped', list);
      secure('/twice', list);
      crud('/cups');
    }
    function caught(fn) { return (req, res, next) => fn(req, res).catch(next); }
    function get(path, run) { app.get('/api' + path, (req) => run(req)); }
    function secure(path, run) { get(path, caught(run)); }
    function crud(base) { app.get(base, list); }
    function list() {}
    class Desk { show() {} }
    const desk = new Desk();`;
  expect(await handlers({ 'a.js': code })).toEqual([
    '/api/twice list 7',
    '/api/wrapped list 6',
    '/bound show 4',
    '/cups list 13',
    '/inline setUp 3',
    '/listed list 5',
  ]);
});

test('Python: decorators that are applied by hand or wrapped', async () => {
  const code = `from flask import Flask
app = Flask(__name__)
def one(): pass
app.route("/hand")(one)
later = app.get("/later")
later(one)
def api(path):
    return app.get("/api" + path)
@api("/returned")
def two(): pass
def page(path):
    def register(view):
        app.add_url_rule(path, view_func=view)
        return view
    return register
@page("/inner")
def three(): pass
`;
  expect(await handlers({ 'a.py': code })).toEqual([
    '/api/returned two 9',
    '/hand one 4',
    '/inner three 16',
    '/later one 5',
  ]);
});
