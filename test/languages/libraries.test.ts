import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { extensionOf, languages } from '../../builder/languages/index.ts';
import { check, LIBRARIES, linkFiles } from '../support/link.ts';

const packagesLoaded = async (files, options = undefined) => {
  const { stubs } = await linkFiles(files, options);
  return [...new Set(stubs.map(({ path }) => dirname(path)))].filter((folder) => folder !== '.').sort();
};

test.each(readdirSync(LIBRARIES))('every stub of %s parses whole', async (name) => {
  const language = languages.find((each) => each.name === name)!;
  const frontEnd = await language.frontEnd([]);
  const paths = readdirSync(join(LIBRARIES, name), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(paths.length).toBeGreaterThan(0);
  const faults = paths.flatMap((path) => {
    const extension = extensionOf(path);
    const isOwn = language.extensions.includes(extension);
    const fault = isOwn ? frontEnd(readFileSync(path, 'utf8'), extension).partial : 'another language';
    return fault ? `${relative(LIBRARIES, path)}: ${fault}` : [];
  });
  expect(faults).toEqual([]);
});

test.each([
  ['a.ts', "import 'react-dom'; import './react';", []],
  ['a.ts', "import { useMemo } from 'react';", ['react']],
  ['a.py', 'import os', []],
  ['a.py', 'from queue import Queue', ['queue']],
  ['a.go', 'package a', []],
  ['a.go', 'package a\nimport "slices"', ['iter', 'slices']],
  ['A.java', 'import org.slf4j.Logger; class A {}', []],
  ['A.java', 'class A { Object a = org.mockito.Mockito.mock(A.class); }', ['org.mockito']],
  ['a.kt', 'import org.mockito.kotlin.mock', ['org.mockito', 'org.mockito.kotlin']],
  ['a.kt', 'import androidx.compose.runtime.*', ['androidx.compose.runtime', 'kotlinx.coroutines']],
  ['A.cs', 'using Microsoft.AspNetCore.Identity; class A {}', []],
  ['A.cs', 'global using global::Moq;', ['Moq']],
  ['a.cpp', '#include <queue>', []],
  ['a.cpp', '#include <QWidget>', ['Qt']],
])('%s with `%s` loads the packages %j', async (path, text, packages) => {
  expect(await packagesLoaded({ [path]: `${text}\n` })).toEqual(packages);
});

test("a C# project's own usings load a package", async () => {
  const project = '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><Using Include="Xunit" /></ItemGroup></Project>';
  expect(await packagesLoaded({ 'a.csproj': project, 'A.cs': 'class A {}' })).toEqual(['Xunit']);
});

describe('a library is added by adding its files', () => {
  const ADDED = {
    'typescript/@acme/core/index.d.ts': "import { Box } from 'boxes';\nexport declare function wrap<T>(t: T): Box<T>;",
    'typescript/boxes/index.d.ts': 'export interface Box<T> { get(): T }',
    'typescript/boxes/operators.d.ts': 'export declare function keep<T>(t: T): T;',
    'python/acme/__init__.pyi': '',
    'python/acme/tools.pyi': "from typing import TypeVar\nT = TypeVar('T')\ndef keep(t: T) -> T: ...",
    'java/io.acme/tools.java': 'package io.acme.tools; class Tools { static <T> T keep(T t); }',
    'kotlin/dev.acme/acme.kt': 'package dev.acme\nfun <T> keep(t: T): T',
    'csharp/Acme.Tools/Tools.cs': 'namespace Acme.Tools { static class Kit { static T Keep<T>(T t); } }',
    'go/example.com/acme/v2/keep.go': 'package acme\nfunc Keep[T any](t T) T',
    'go/example.com/acme/v2/pass.go': 'package acme\nfunc Pass[T any](t T) T',
    'rust/acme_tools/lib.rs': 'pub mod kit { pub fn keep<T>(t: T) -> Option<T>; }',
    'cpp/acme/acme.hpp': 'namespace acme { template <class T> struct box { T* get(); }; }',
    'c/kit/kit.h': 'struct item *kit_first(void);',
  };
  const libraries = mkdtempSync(join(tmpdir(), 'edgeplane-libraries-'));
  beforeAll(() => {
    cpSync(LIBRARIES, libraries, { recursive: true });
    for (const [path, text] of Object.entries(ADDED)) {
      mkdirSync(dirname(join(libraries, path)), { recursive: true });
      writeFileSync(join(libraries, path), `${text}\n`);
    }
  });
  afterAll(() => rmSync(libraries, { recursive: true }));

  test.each(
    Object.entries({
      TypeScript: {
        'a.ts': `import { wrap } from '@acme/core';
          class A { go() {} } // @def go
          export const f = (a: A) => wrap(a).get().go(); // @calls go @external @acme/core.wrap`,
      },
      'a subpath in TypeScript': {
        'a.ts': `import { keep } from 'boxes/operators';
          class A { go() {} } // @def go
          export const f = (a: A) => keep(a).go(); // @calls go @external boxes/operators.keep`,
      },
      Python: {
        'a.py': `from acme import tools
from acme.tools import keep
class A:
    def go(self): ... # @def go
def f(a: A):
    tools.keep(a).go() # @calls go @external acme.tools.keep
    keep(a).go() # @calls go
    tools.other() # @external acme.tools.other`,
      },
      Java: {
        'A.java': `import static io.acme.tools.Tools.keep;
          class A { void go() {} // @def go
            void f(A a) { keep(a).go(); } } // @calls go @external io.acme.tools.Tools.keep`,
      },
      Kotlin: {
        'a.kt': `import dev.acme.keep
          class A { fun go() {} } // @def go
          fun f(a: A) = keep(a).go() // @calls go @external dev.acme.keep
          fun g(a: A) = io.acme.tools.Tools.keep(a).go() // @calls go`,
      },
      'C#': {
        'A.cs': `using Acme.Tools;
          class A { void Go() {} // @def go
            void F(A a) { Kit.Keep(a).Go(); } } // @calls go @external Acme.Tools.Kit.Keep`,
      },
      Go: {
        'a.go': `package a
          import "example.com/acme/v2"
          type A struct{}
          func (A) Go() {} // @def go
          func f(a A) { acme.Pass(acme.Keep(a)).Go() } // @calls go @external example.com/acme/v2.Keep`,
      },
      Rust: {
        'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nacme-tools = "1"',
        'src/lib.rs': `use acme_tools::kit::keep;
          struct A;
          impl A { fn go(self) {} } // @def go
          fn f(a: A) { keep(a).unwrap().go() } // @calls go @external acme_tools::kit::keep
          fn g(a: A) { acme_tools::kit::keep(a).unwrap().go() } // @calls go
          fn h() { acme_tools::other() } // @external acme_tools::other`,
      },
      'C++': {
        'a.cpp': `#include <acme/box.hpp>
          struct A { void go() {} }; // @def go
          void f(acme::box<A> a) { a.get()->go(); } // @calls go`,
      },
      "the tree's own Python package, which wins": {
        'acme/__init__.py': '',
        'acme/tools.py': 'def keep(t): ... # @def own',
        'a.py': 'from acme.tools import keep\nkeep(1) # @calls own',
      },
      "the tree's own Go module, which wins": {
        'go.mod': 'module example.com/acme/v2',
        'keep.go': 'package acme\nfunc Keep() {} // @def own',
        'cmd/main.go': 'package main\nimport "example.com/acme/v2"\nfunc main() { acme.Keep() } // @calls own',
      },
    }),
  )('%s', (_, files) => check(files, { libraries }));

  test('C', async () => {
    const files = { 'a.c': '#include <kit.h>\nvoid f(void) { kit_first(); } // @external kit_first\n' };
    expect(await packagesLoaded(files, { libraries })).toEqual(['kit']);
    await check(files, { libraries });
  });
});
