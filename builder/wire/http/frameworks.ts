// The HTTP frameworks and clients that are read, by language.

import { amplify } from './clients/amplify.ts';
import { angular } from './clients/angular.ts';
import { angularJs } from './clients/angular-js.ts';
import { axios } from './clients/axios.ts';
import { curl } from './clients/curl.ts';
import { dojo } from './clients/dojo.ts';
import { httpClient } from './clients/dotnet.ts';
import { feign, micronautClient } from './clients/feign.ts';
import { fetch } from './clients/fetch.ts';
import { goClients, resty } from './clients/go.ts';
import { javaBuilders, springClients } from './clients/java.ts';
import { apacheClient, jaxRsClient, urlConnection, vertxClient } from './clients/java-others.ts';
import { jQuery } from './clients/jquery.ts';
import { k6 } from './clients/k6.ts';
import { dotnetKiota, kiota } from './clients/kiota.ts';
import { ktorClient } from './clients/ktor.ts';
import { locust } from './clients/locust.ts';
import { nodeHttp, undici } from './clients/node.ts';
import { nswag } from './clients/nswag.ts';
import { guzzle, laravelClient, laravelTests, phpCurl, symfonyClient, symfonyTests } from './clients/php.ts';
import { pythonClients } from './clients/python.ts';
import { pythonConnections } from './clients/python-others.ts';
import { refit } from './clients/refit.ts';
import { needle, request } from './clients/request.ts';
import { reqwest } from './clients/reqwest.ts';
import { restSharp } from './clients/rest-sharp.ts';
import { retrofit } from './clients/retrofit.ts';
import { rtkQuery } from './clients/rtk-query.ts';
import { faraday, httpParty, rackTests, rubyNetHttp, rubyVerbs } from './clients/ruby.ts';
import { supertest } from './clients/supertest.ts';
import { vueResource } from './clients/vue-resource.ts';
import type { HttpLibrary } from './model/framework.ts';
import { actix } from './servers/actix.ts';
import { aiohttp } from './servers/aiohttp.ts';
import { aspNet } from './servers/asp-net.ts';
import { axum } from './servers/axum.ts';
import { chi } from './servers/chi.ts';
import { django } from './servers/django.ts';
import { express } from './servers/express.ts';
import { fastApi } from './servers/fastapi.ts';
import { fastify } from './servers/fastify.ts';
import { next, nuxt, svelteKit } from './servers/files.ts';
import { flask } from './servers/flask.ts';
import { gin } from './servers/gin.ts';
import { gorilla } from './servers/gorilla.ts';
import { hapi } from './servers/hapi.ts';
import { hono } from './servers/hono.ts';
import { httprouter } from './servers/httprouter.ts';
import { jaxRs } from './servers/jax-rs.ts';
import { koa } from './servers/koa.ts';
import { ktor } from './servers/ktor.ts';
import { nest } from './servers/nest.ts';
import { netHttp } from './servers/net-http.ts';
import { nodeServer } from './servers/node-http.ts';
import { laravel } from './servers/php/laravel.ts';
import { symfony } from './servers/php/symfony.ts';
import { rocket } from './servers/rocket.ts';
import { rack } from './servers/ruby/rack.ts';
import { spring } from './servers/spring.ts';
import { springData } from './servers/spring-data.ts';
import { springFunctions } from './servers/spring-functions.ts';

const SCRIPT_CLIENTS = [
  fetch,
  axios,
  angular,
  angularJs,
  jQuery,
  dojo,
  vueResource,
  request,
  needle,
  nodeHttp,
  undici,
  amplify,
  rtkQuery,
  k6,
  kiota,
  supertest,
];
const JVM_CLIENTS = [
  springClients,
  javaBuilders,
  retrofit,
  feign,
  micronautClient,
  apacheClient,
  jaxRsClient,
  vertxClient,
  urlConnection,
  ktorClient,
  kiota,
];
const NATIVE = [curl];
const JVM = [spring, springFunctions, springData, ktor, jaxRs, ...JVM_CLIENTS];

export const FRAMEWORKS = new Map<string, readonly HttpLibrary[]>([
  ['typescript', [express, koa, hono, fastify, hapi, nodeServer, nest, next, svelteKit, nuxt, ...SCRIPT_CLIENTS]],
  ['python', [fastApi, flask, django, aiohttp, pythonClients, pythonConnections, locust, kiota]],
  ['go', [netHttp, gin, chi, gorilla, httprouter, goClients, resty, kiota]],
  ['php', [laravel, symfony, guzzle, laravelClient, symfonyClient, phpCurl, laravelTests, symfonyTests]],
  ['ruby', [rack, rubyNetHttp, faraday, rubyVerbs, httpParty, rackTests]],
  ['java', JVM],
  ['kotlin', JVM],
  ['csharp', [aspNet, httpClient, refit, restSharp, nswag, dotnetKiota]],
  ['rust', [axum, actix, rocket, reqwest]],
  ['c', NATIVE],
  ['cpp', NATIVE],
]);
