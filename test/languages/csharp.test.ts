import { expect, test } from 'vitest';
import { askText, digestFiles } from '../support/digest.ts';
import { check, linkFiles } from '../support/link.ts';

const SHAPES = `namespace App;
public interface IShape { void Go(); } // @def shape
public class A : IShape { public virtual void Go() {} } // @def a
public class B { public void Go() {} } // @def b`;
const withShapes = (body) => check({ 'Shapes.cs': SHAPES, 'Main.cs': `namespace App;\n${body}\n` });
const project = (...references) =>
  `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${references.map((to) => `<ProjectReference Include="..\\${to}\\${to}.csproj" />`).join('')}</ItemGroup></Project>`;

test('usings, aliases, partial classes and project references', () =>
  check({
    'One/One.csproj': project(),
    'One/Clock.cs': 'namespace Time; public static partial class Clock { public static void Tick() {} } // @def tick',
    'One/More.cs': 'namespace Time; public static partial class Clock { public static void Tock() {} } // @def tock',
    'Two/Two.csproj': project(),
    'Two/Clock.cs': 'namespace Time; public static class Clock { public static void Tick() {} }',
    'App/App.csproj': project('One'),
    'App/Usings.cs': 'global using Time;',
    'App/Main.cs': `using static Time.Clock; using Watch = Time.Clock;
      class Main { void M() {
        Clock.Tick(); // @calls tick
        Watch.Tock(); // @calls tock
        Tock(); // @calls tock
        Missing(); // @unresolved
      } }`,
  }));

test('receivers through LINQ, await, patterns, out variables and properties', () =>
  withShapes(`class Main {
      B Held { get; } = new();
      async Task M(List<A> all, Dictionary<string, B> byName, Task<B> later, object any, IShape shape) {
        all.Where(x => true).First().Go(); // @calls a
        foreach (var each in all.Select(x => Held)) each.Go(); // @calls b
        (await later).Go(); // @calls b
        if (any is A a) a.Go(); // @calls a
        if (byName.TryGetValue("x", out var found)) found.Go(); // @calls b
        shape?.Go(); // @calls shape
        Outside.Make().Go(); // @calls none @unresolved
      } }`));

test('a member outranks an extension method, and overloads go by type and name', () =>
  withShapes(`static class More {
      public static void Go(this A a) {}
      public static void Spin(this IShape s) {} // @def spin
      static void F(int n) {} // @def number
      static void F(string s, bool loud = false) {} // @def text
      static void M(A a, B b) {
        a.Go(); // @calls a
        a.Spin(); // @calls spin
        b.Spin(); // @calls none
        F(1); // @calls number
        F("x", loud: true); // @calls text
      } }`));

test('the verbs see keys, docs and implementations', async () => {
  const report = await digestFiles({
    'Shapes.cs': `${SHAPES}\nclass Pen {\n/// <summary>Draws it.</summary>\nvoid Draw(IShape s) => s.Go();\n}\n`,
  });
  expect(await askText(report, 'context', { name: 'App.Pen.Draw' })).toContain('Draws it.');
  expect(await askText(report, 'impact', { name: 'App.A.Go' })).toContain('App.Pen.Draw');
});

test('cycles and deep expressions end', async () => {
  const { graph } = await linkFiles({
    'a.cs': `class A : B { void M() { G()${'.G()'.repeat(2000)}; } } class B : A {}`,
  });
  expect(graph.edges.filter(({ type }) => type === 'CALLS')).toHaveLength(2001);
});
