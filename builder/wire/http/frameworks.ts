// The HTTP frameworks and clients that are read, by language.
import { angular } from './clients/angular.ts';
import { axios } from './clients/axios.ts';
import { httpClient } from './clients/dotnet.ts';
import { fetch } from './clients/fetch.ts';
import { goClients, resty } from './clients/go.ts';
import { javaBuilders, springClients } from './clients/java.ts';
import { pythonClients } from './clients/python.ts';
import { reqwest } from './clients/reqwest.ts';
import { retrofit } from './clients/retrofit.ts';
import { supertest } from './clients/supertest.ts';
import type { HttpLibrary } from './model/framework.ts';
import { actix } from './servers/actix.ts';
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
import { hono } from './servers/hono.ts';
import { jaxRs } from './servers/jax-rs.ts';
import { koa } from './servers/koa.ts';
import { nest } from './servers/nest.ts';
import { netHttp } from './servers/net-http.ts';
import { rocket } from './servers/rocket.ts';
import { spring } from './servers/spring.ts';

const JVM = [spring, jaxRs, springClients, javaBuilders, retrofit];

export const FRAMEWORKS = new Map<string, readonly HttpLibrary[]>([
  ['typescript', [express, koa, hono, fastify, nest, next, svelteKit, nuxt, fetch, axios, angular, supertest]],
  ['python', [fastApi, flask, django, pythonClients]],
  ['go', [netHttp, gin, chi, gorilla, goClients, resty]],
  ['java', JVM],
  ['kotlin', JVM],
  ['csharp', [aspNet, httpClient]],
  ['rust', [axum, actix, rocket, reqwest]],
]);
