import { describe, expect, it } from 'vitest';
import { checkReach, wireOf } from './support.ts';

/** Two services that serve the same paths, so that only a gateway can tell which one a request reaches. */
const backEnds = Object.fromEntries(
  ['users', 'orders'].flatMap((name) => [
    [`${name}/Dockerfile`, 'FROM node\nCOPY . .\nCMD start\n'],
    [
      `${name}/server.js`,
      `const app = require('express')();
      app.get('/list', () => {}); // @handler ${name}List
      app.get('/items/:id', () => {}); // @handler ${name}Item
      app.get('/v1/list', () => {}); // @handler ${name}V1
      app.listen(80);`,
    ],
  ]),
);

/** A service's page, or a program, with one request on each line. Each is a URL and the handler that it reaches. */
const asking = (folder, requests) => ({
  [`${folder}/Dockerfile`]: 'FROM node\nCOPY . .\nCMD start\n',
  [`${folder}/ask.js`]: Object.entries(requests)
    .map(([url, handler]) => `fetch(\`${url}\`); // ${handler ? `@reaches ${handler}` : ''}`)
    .join('\n'),
});

const reach = (...files) => checkReach({ app: Object.assign({}, backEnds, ...files) });

describe('gateways', () => {
  it("follows nginx's locations in its own order", async () => {
    const { matches } = await reach(
      asking('web', {
        '/api/list': 'usersList',
        '/api/orders/list': 'ordersList',
        '/v1/list': 'ordersV1',
        '/api/shop/${id}': 'ordersItem',
        '/old/list': 'usersV1',
        '/firm/shop/1': '',
        '/moved/list': 'usersList',
        '/api/orders/missing': '',
        '/unset/list': 'ordersList',
      }),
      {
        'compose.yaml': 'services:\n  web:\n    build: web\n    environment: [USERS_HOST=users]\n',
        'web/default.conf.template': `\uFEFFupstream back { server orders:80; }\r
          server {
            rewrite ^/moved/(.*)$ /api/$1 last;
            location / { try_files $uri /index.html; }
            location /api/ { proxy_pass http://\${USERS_HOST}:80/; } # { a comment
            location /api/orders/ { proxy_pass http://back/; }
            location /v1 { set $to http://orders; proxy_pass $to$request_uri; }
            location ^~ /firm/ { root /www; }
            location ~ "/shop/(\\d{1,12})$" { proxy_pass http://orders/items/$1; }
            location /unset/ { proxy_pass http://\${ORDERS_HOST}:80/; }
            location /old/ { rewrite ^/old/(.*) /v1/$1 break; proxy_pass http://users/; }
          }`,
      },
    );
    expect(matches.find(({ request }) => request.path === '/api/orders/list').rule).toEqual({
      from: '/api/orders',
      to: '/',
      writtenAt: 'web/default.conf.template:6',
    });
  });

  it('chains a mounted Envoy and an nginx in a ConfigMap', () =>
    reach(
      asking('load', {
        'http://edge:8080/u/list': 'usersList',
        'http://edge/inner/o/list': 'ordersList',
        'http://users/u/list': '',
      }),
      {
        'compose.yaml': `services:
  edge: { image: envoyproxy/envoy, volumes: ['./conf/envoy.yaml:/etc/envoy/envoy.yaml'], environment: { USERS: users } }`,
        'conf/envoy.yaml': `static_resources:
  listeners:
    - route_config:
        virtual_hosts:
          - domains: ['*']
            routes:
              - { match: { prefix: /u/, headers: [{ name: x-canary }] }, route: { cluster: inner } }
              - { match: { prefix: /u/ }, route: { cluster: people, prefix_rewrite: / } }
              - match: { prefix: / }
                route: { cluster: inner, regex_rewrite: { pattern: { regex: '^/inner(.*)' }, substitution: '\\1' } }
  clusters:
    - { name: people, hosts: [{ socket_address: { address: \${USERS}, port_value: 80 } }] }
    - { name: inner, hosts: [{ socket_address: { address: inner, port_value: 80 } }] }`,
        'k8s/inner.yaml': `apiVersion: v1
kind: ConfigMap
metadata: { name: conf }
data:
  nginx.conf: 'server { location /o/ { proxy_pass http://orders/; } }'
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: inner }
spec: { template: { spec: { containers: [{ name: a, image: nginx }], volumes: [{ configMap: { name: conf } }] } } }`,
      },
    ));

  it('reads Ingress, HTTPRoute, VirtualService and the labels of Traefik', () =>
    reach(
      asking('web', { '/api/users/list': 'usersList', '/v1/list': 'ordersV1' }),
      asking('app', {
        'https://shop.example.com/api/users/items/1': 'usersItem',
        'https://route.example.com/o/list': 'ordersV1',
        'https://mesh.example.com/m/list': 'usersList',
        'https://traefik.example.com/t/list': 'ordersList',
        'https://other.example.com/api/users/list': '',
        '${base}/api/users/list': 'usersList',
      }),
      {
        'compose.yaml': `services:
  orders:
    build: orders
    labels:
      - traefik.http.routers.o.rule=Host(\`traefik.example.com\`) && PathPrefix(\`/t\`)
      - traefik.http.routers.o.middlewares=cut@docker
      - traefik.http.middlewares.cut.stripprefix.prefixes=/t`,
        'k8s/edge.yaml': `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: a }
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: web } } }
          - { path: /v1, pathType: Prefix, backend: { service: { name: orders } } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: b, annotations: { nginx.ingress.kubernetes.io/rewrite-target: /$2 } }
spec: { rules: [{ host: shop.example.com, http: { paths: [{ path: '/api/users(/|$)(.*)', backend: { serviceName: users } }] } }] }
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: { name: c }
spec:
  hostnames: [route.example.com]
  rules:
    - backendRefs: [{ name: users }]
    - matches: [{ path: { value: /o } }]
      filters: [{ urlRewrite: { path: { replacePrefixMatch: /v1 } } }]
      backendRefs: [{ name: orders }]
---
apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: { name: d }
spec:
  hosts: [mesh.example.com]
  http: [{ match: [{ uri: { prefix: /m/ } }], rewrite: { uri: / }, route: [{ destination: { host: users } }] }]`,
      },
    ));

  it('reads Spring Cloud Gateway and Zuul', () =>
    reach(
      asking('app', {
        'http://edge/api/u/list': 'usersList',
        'http://edge/r/list': 'ordersV1',
        'http://edge/one/7': 'ordersItem',
        'http://edge/orders/list': 'ordersList',
        'http://edge/code/list': 'usersV1',
        'http://edge/kt/list': 'ordersList',
        'http://zuul/api/people/list': 'usersList',
        'http://zuul/api/v1/list': 'ordersV1',
      }),
      {
        'edge/Dockerfile': 'FROM java\nCOPY . .\nCMD start\n',
        'edge/src/main/resources/application.yml': `spring:
  cloud.gateway:
    discovery.locator.enabled: true
    routes:
      - { uri: 'lb://orders', predicates: [Path=/api/u/**, Method=POST], filters: [StripPrefix=2] }
      - { uri: '\${USERS_URL:http://users}', predicates: [Path=/api/u/**], filters: [StripPrefix=2] }
      - uri: lb://ORDERS
        predicates:
          - Path=/x/**,/r/**
        filters:
          - RewritePath=/r/(?<rest>.*), /v1/$\\{rest}
      - uri: lb://orders
        predicates:
          - Path=/one/{id}
        filters:
          - name: SetPath
            args: { template: '/items/{id}' }`,
        'edge/src/main/java/Routes.java': `import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
          class Routes { Object all(RouteLocatorBuilder builder) {
            return builder.routes().route("a", r -> r.path("/code/**").filters(f -> f.stripPrefix(1).prefixPath("/v1")).uri("lb://users")).build();
          } }`,
        'edge/src/main/kotlin/More.kt': `import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder
fun more(builder: RouteLocatorBuilder) = builder.routes {
  route { path("/kt/**"); filters { stripPrefix(1) }; uri("lb://orders") }
}`,
        'zuul/Dockerfile': 'FROM java\nCOPY . .\nCMD start\n',
        'config/zuul.properties': `zuul.prefix=/api
zuul.routes.people.service-id=users
zuul.routes.b.path=/v1/**
zuul.routes.b.url=http://orders
zuul.routes.b.stripPrefix=false`,
      },
    ));

  it('reads YARP and Ocelot', () =>
    reach(
      asking('app', {
        'http://yarp/U/list': 'usersList',
        'http://yarp/u/special/1': 'ordersItem',
        'http://yarp/pictures/1': 'usersItem',
        'http://ocelot/o/items/1': 'ordersItem',
        'http://ocelot/list': 'usersList',
      }),
      {
        'compose.yaml':
          'services:\n  yarp:\n    build: yarp\n    environment: [ReverseProxy__Clusters__o__Destinations__d-1__Address=http://orders]\n',
        'yarp/Dockerfile': 'FROM dotnet\nCOPY . .\nCMD start\n',
        'yarp/Program.cs': 'app.MapForwarder("/pictures/{id}", "https+http://users", "/items/{id}");',
        'yarp/appsettings.json': `{ // A comment.
          "ReverseProxy": {
            "Routes": {
              "a": { "ClusterId": "u", "Match": { "Path": "u/{**catch-all}" }, "Transforms": [{ "PathRemovePrefix": "/u" }] },
              "b": { "ClusterId": "o", "Match": { "Path": "/u/special/{id}" }, "Transforms": [{ "PathPattern": "/items/{id}" }] },
            },
            "Clusters": {
              "u": { "Destinations": { "d": { "Address": "http://users/" } } },
              "o": { "Destinations": { "d-1": { "Address": "http://localhost:1" } } }
            } } }`,
        'ocelot/Dockerfile': 'FROM dotnet\nCOPY . .\nCMD start\n',
        'ocelot/ocelot.json': JSON.stringify({
          Routes: [
            { UpstreamPathTemplate: '/{all}', DownstreamPathTemplate: '/{all}', ServiceName: 'users' },
            {
              UpstreamPathTemplate: '/o/{all}',
              DownstreamPathTemplate: '/{all}',
              DownstreamHostAndPorts: [{ Host: 'orders', Port: 80 }],
            },
          ],
        }),
      },
    ));

  it('reads the proxies of front ends, each for its own pages', () =>
    reach(
      asking('vite', { '/api/list': 'usersList', '/v1/list': 'ordersV1' }),
      asking('webpack', { '/api/list': 'ordersList' }),
      asking('cra', { '/list': 'ordersList', '/api/list': '' }),
      asking('ng', { '/api/list': 'usersV1', '/js/list': 'ordersList' }),
      asking('next', { '/api/items/1': 'ordersItem' }),
      asking('bff', { '/u/list': 'usersList', '/o/list': 'ordersList' }),
      asking('plain', { '/api/list': '' }),
      {
        'vite/vite.config.ts': `import { defineConfig } from 'vite';
          export default defineConfig(() => ({ server: { proxy: {
            '/api': { target: process.env.API ?? 'http://users', rewrite: (path) => path.replace(/^\\/api/, '') },
            '/v1': 'http://orders',
          } } }));`,
        'webpack/webpack.dev.js': `module.exports = { devServer: { proxy: [{ context: ['/api'], target: 'http://orders', pathRewrite: { '^/api': '' } }] } };`,
        'cra/package.json': '{ "proxy": "http://orders:80" }',
        'ng/proxy.conf.json': '{ "/api/*": { "target": "http://users", "pathRewrite": { "^/api": "/v1" } } }',
        'ng/proxy.conf.js': `const all = [{ context: ['/js'], target: 'http://orders', pathRewrite: { '^/js': '' } }];
          module.exports = all;`,
        'next/next.config.js': `module.exports = { async rewrites() { return [{ source: '/api/:path*', destination: 'http://orders/:path*' }]; } };`,
        'bff/server.js': `const { createProxyMiddleware } = require('http-proxy-middleware');
          const app = require('express')();
          app.use('/u', createProxyMiddleware({ target: 'http://users' }));
          app.use('/o', require('express-http-proxy')('http://orders'));`,
      },
    ));

  it('stores no password, and leaves out a pattern that it cannot run', async () => {
    const { gateways } = await wireOf({
      'nginx.conf':
        'server { location ~ ^/(?!a) { proxy_pass http://a; } location / { proxy_pass http://me:hunter2@b; } }',
    });
    expect(gateways.flatMap(({ rules }) => rules.map(({ target }) => target))).toEqual(['http://b']);
  });
});
