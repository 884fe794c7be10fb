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
  }));

test("reads Spring's configuration", () =>
  checkValues({
    'src/main/resources/application.yml': `
orders: { base-url: "http://localhost:1", topic: "\${TOPIC:placed}" }
---
spring.config.activate.on-profile: docker
orders.baseUrl: http://orders`,
    'src/main/resources/application-test.yml': 'orders.topic: fake',
    'src/main/java/A.java': `import org.springframework.beans.factory.annotation.Value;
      class A {
        @Value("\${orders.base-url}") String url;
        final String topic;
        A(@Value("\${orders.topic:other}") String topic) { this.topic = topic; }
        void f(@Value("\${missing:http://m}/x") String m) {
          see(url); // => <orders.base_url:-http://orders>
          see(topic); // => <orders.topic:-<TOPIC:-placed>>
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
