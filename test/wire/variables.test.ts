import { expect, test } from 'vitest';
import { World } from '../../builder/flow/env.ts';
import { Programs } from '../../builder/flow/program.ts';
import { templateOf, texts } from '../../builder/flow/values.ts';
import { evaluatorFor } from '../../builder/wire/index.ts';
import { linkFiles } from '../support/link.ts';

/** Checks that the argument of each `see(…)` has the value that follows `=>` in its line's comment. */
async function checkValues(files) {
  const linked = await linkFiles(files);
  const programs = new Programs(linked);
  const got = linked.linkers.flatMap((linker) => {
    const units = linker.units.filter(({ library }) => !library);
    const flow = evaluatorFor(programs.of(linker, units), [], [], linked.tree);
    return flow.program
      .calls((name) => name === 'see')
      .map(({ unit, id, line }) => {
        const { root } = new World();
        flow.begin(root.world);
        const value = flow.value({ unit, id: unit.facts.terms[id][2][0], env: root });
        return `${unit.path}:${line} ${texts(value).map(templateOf).join(' | ')}`;
      });
  });
  const wanted = Object.entries(files).flatMap(([file, text]) =>
    text.split('\n').flatMap((line, i) => {
      const value = /(?:\/\/|#) => (.*)$/.exec(line)?.[1];
      return value === undefined ? [] : [`${file}:${i + 1} ${value.replaceAll('<', '${').replaceAll('>', '}')}`];
    }),
  );
  expect(wanted.length).toBeGreaterThan(0);
  expect(got.sort()).toEqual(wanted.sort());
}

test('reads environment variables and their defaults in every language', () =>
  checkValues({
    'a.ts': `
      import { env } from 'node:process';
      const { A, B = 'b', C: renamed = '' } = process.env;
      const read = (name: string, fallback?: string) => process.env[name] ?? fallback;
      see(A); // => <A>
      see(B + renamed); // => <B:-b><C:->
      see(process.env.A || process.env['B'] || 'c'); // => <A:-<B:-c>>
      see(import.meta.env.VITE_API ?? 'amqp://me:hunter2@mq'); // => <VITE_API:-amqp://mq>
      see('http://' + env.HOST + ':' + (env.PORT || 80)); // => http://<HOST>:<PORT>
      see(read('D', 'd') + read('E')); // => <D:-d><E>
      see(process.env.F ? process.env.F : 'f'); // => <F:-f>`,
    'a.py': `
import os
from os import environ, getenv
def must(key):
    value = os.environ.get(key)
    if value is None:
        raise Exception(key)
    return value
see(os.environ["A"] + environ.get("B", "b") + getenv("C", default="c")) # => <A><B:-b><C:-c>
see(os.getenv("A") or "a") # => <A:-a>
see(must("D")) # => <D>`,
    'go.mod': 'module m',
    'a.go': `package main
      import "os"
      func getEnv(key, fallback string) string {
        if value, ok := os.LookupEnv(key); ok { return value }
        return fallback
      }
      func main() {
        see(getEnv("A", "a")) // => <A:-a>
        url := os.Getenv("B")
        if url == "" { url = "b" }
        see(url) // => <B:-b>
        see(url + "/x") // => <B:-b>/x
      }`,
    'A.java': `import java.util.Optional;
      class A { void f() {
        see(System.getenv("A")); // => <A>
        see(System.getenv().getOrDefault("B", "b")); // => <B:-b>
        see(Optional.ofNullable(System.getenv("C")).orElse("c")); // => <C:-c>
      } }`,
    'a.kt': `fun f() {
        see(System.getenv("A") ?: "a") // => <A:-a>
      }`,
    'A.cs': `using System;
      class A { void F() {
        see(Environment.GetEnvironmentVariable("A") ?? "a"); // => <A:-a>
        see(Environment.GetEnvironmentVariable("B") ?? throw new Exception()); // => <B>
      } }`,
    'Cargo.toml': '[package]\nname = "a"',
    'src/main.rs': `use std::env;
      fn main() {
        see(env::var("A").unwrap_or_else(|_| "a".to_string())); // => <A:-a>
        see(std::env::var("B").expect("set")); // => <B>
        see(env::var("C").ok().unwrap_or("c".into()).parse::<String>().unwrap()); // => <C:-c>
      }`,
    'a.cpp': `#include <cstdlib>
      void f() {
        see(std::getenv("A_URL")); // => <A_URL>
        see(getenv("B_URL")); // => <B_URL>
      }`,
  }));

test("reads Spring's configuration", () =>
  checkValues({
    'src/main/resources/application.yml': `
orders: { base-url: "http://localhost:1", topic: "\${TOPIC:placed}" }
---
spring.config.activate.on-profile: docker
orders.baseUrl: http://orders`,
    'src/main/resources/bootstrap.yml': 'spring.application.name: shop',
    'config/shared/shop.yml': 'served: s',
    'src/main/resources/application-test.yml': 'orders.topic: fake',
    'src/main/java/A.java': `import org.springframework.beans.factory.annotation.Value;
      class A {
        @Value("\${orders.base-url}") String url;
        @Value("\${served}") String served;
        final String topic;
        A(@Value("\${orders.topic:other}") String topic) { this.topic = topic; }
        void f(@Value("\${missing:http://m}/x") String m) {
          see(url); // => <orders.base_url:-http://orders>
          see(topic); // => <orders.topic:-<TOPIC:-placed>>
          see(served); // => <served:-s>
          see(m); // => <missing:-http://m>/x
        }
      }`,
    'src/main/kotlin/B.kt': `import org.springframework.beans.factory.annotation.Value
      class B(@Value("\\\${orders.topic}") private val topic: String) {
        fun f() {
          see(topic) // => <orders.topic:-<TOPIC:-placed>>
        }
      }`,
  }));

test('reads the classes that Spring binds, and its Environment', () =>
  checkValues({
    'src/main/resources/application.properties':
      'shop.orders.url=http://orders\r\nshop.billing.url=http://billing\r\nq=jobs',
    'src/main/java/Shop.java': `import lombok.Data;
      import org.springframework.boot.context.properties.ConfigurationProperties;
      @Data @ConfigurationProperties(prefix = "shop")
      class Shop { private String topic = "placed"; private Remote orders; private Remote billing; record Remote(String url) {} }`,
    'src/main/java/A.java': `import org.springframework.core.env.Environment;
      class A { void f(Shop shop, Environment env) {
        see(shop.getTopic()); // => <shop.topic:-placed>
        see(shop.getOrders().url()); // => <shop.orders.url:-http://orders>
        see(shop.getBilling().url()); // => <shop.billing.url:-http://billing>
        see(env.getProperty("q") + env.getProperty("r", "s")); // => <q:-jobs><r:-s>
      } }`,
  }));

test("reads .NET's configuration", () =>
  checkValues({
    'appsettings.json':
      '{ /* a */ "Urls": { "Orders": "http://orders", }, "ConnectionStrings": { "Bus": "amqp://bus" } }',
    'appsettings.Development.json': '{ "Urls": { "Orders": "http://localhost:1" } }',
    'A.cs': `using Microsoft.Extensions.Configuration;
      using Microsoft.Extensions.Options;
      class Urls { public string Orders { get; set; } public string Topic { get; set; } = "placed"; }
      class A { void F(IConfiguration config, IOptions<Urls> options, WebApplicationBuilder builder) {
        builder.Services.Configure<Urls>(builder.Configuration.GetSection("Urls"));
        var section = config.GetSection("Urls");
        see(config["Urls:Orders"]); // => <urls.orders:-http://orders>
        see(section.GetValue<string>("Orders")); // => <urls.orders:-http://orders>
        see(builder.Configuration["CART_URL"] ?? "http://cart"); // => <cart_url:-http://cart>
        see(config.GetConnectionString("Bus")); // => <connectionstrings.bus:-amqp://bus>
        see(options.Value.Orders + options.Value.Topic); // => <urls.orders:-http://orders><urls.topic:-placed>
      } }`,
  }));

test('reads the settings of Nest, Pydantic, Django, Flask and Go', () =>
  checkValues({
    'a.ts': `import { ConfigModule, ConfigService, registerAs } from '@nestjs/config';
      registerAs('orders', () => ({ url: process.env.ORDERS ?? 'http://orders' }));
      ConfigModule.forRoot({ load: [() => ({ bus: { topic: 'placed' } })] });
      class A { constructor(private config: ConfigService) {} f() {
        see(this.config.get<string>('A', 'a')); // => <A:-a>
        see(this.config.getOrThrow('orders.url')); // => <ORDERS:-http://orders>
        see(this.config.get('bus.topic')); // => placed
      } }`,
    'site/settings.py': 'import environ\nenv = environ.Env()\nORDERS = env("ORDERS_URL", default="http://orders")',
    'a.py': `
from django.conf import settings
from flask import current_app
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict
class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="APP_")
    url: str = "http://a"
    topic: str = Field("t", alias="TOPIC")
def f(own: Settings):
    see(own.url + Settings().topic) # => <app_url:-http://a><topic:-t>
    current_app.config["CART"] = "http://{host}/{}".format("v1", host=own.topic)
    see(current_app.config["CART"]) # => http://<topic:-t>/v1
    see(settings.ORDERS) # => <ORDERS_URL:-http://orders>
    see(current_app.config["ORDERS"]) # => <ORDERS_URL:-http://orders>`,
    'go.mod': 'module m',
    'config.yaml': 'orders: { url: "http://orders" }',
    'a.go': `package main
      import ("flag"; "os"; "github.com/spf13/viper"; "github.com/kelseyhightower/envconfig")
      type Config struct {
        A string \`env:"A" envDefault:"a"\`
        B string \`envconfig:"B" default:"b"\`
        c, d string
      }
      func mustMapEnv(target *string, key string) { v := os.Getenv(key); *target = v }
      func (c *Config) f() {
        see(c.A + c.B); // => <A:-a><app_b:-<B:-b>>
        see(c.c + c.d) // => <C><d_url:-d>
      }
      func main() {
        c := new(Config)
        envconfig.Process("app", c)
        mustMapEnv(&c.c, "C")
        flag.StringVar(&c.d, "d-url", "d", "")
        viper.SetDefault("topic", "t")
        see(*flag.String("e", "f", "")) // => <e:-f>
        see(viper.GetString("orders.url") + viper.GetString("topic")) // => <orders.url:-http://orders><topic:-t>
      }`,
  }));
