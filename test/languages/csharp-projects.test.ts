import { expect, test } from 'vitest';
import { readDotnetProjects } from '../../builder/manifests/csproj.ts';
import { treeOf } from '../../builder/source/tree.ts';
import { check } from '../support/link.ts';

const project = (items = '', head = '') => `<Project>${head}<ItemGroup>${items}</ItemGroup></Project>`;

test('files and usings that imports and items add', () =>
  check({
    'Directory.Build.props': project('', '<PropertyGroup><Root>$(MSBuildThisFileDirectory)</Root></PropertyGroup>'),
    'src/Directory.Build.props': project(
      '<Using Include="Lib.Clock" Static="true" /><Using Include="Lib.Clock" Alias="Watch" />',
      `<Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />`,
    ),
    'Directory.Build.targets': project(
      '<Compile Include="$(Root)Common\\**\\*.cs" Exclude="$(Root)common/old/*.cs" />',
    ),
    'common/deep/Usings.cs': 'global using Lib;',
    'common/old/Usings.cs': 'global using Old;',
    'shared/Shared.projitems': project('<Compile Include="$(MSBuildThisFileDirectory)More.cs" />'),
    'shared/More.cs': 'partial class Main { void Shared() {} } // @def shared',
    'src/Lib/Lib.csproj': project(),
    'src/Lib/Clock.cs': `namespace Lib { public static class Clock { public static void Tick() {} } } // @def tick
      namespace Old { public static class Clock { public static void Tick() {} } }`,
    'src/App/App.csproj': project(
      '<ProjectReference Include="$(Root)src\\lib\\Lib.csproj" /><Compile Remove="Drafts/**" />',
      '<Import Project="..\\..\\shared\\Shared.projitems" />',
    ),
    'src/App/Drafts/Usings.cs': 'global using Old;',
    'src/App/Main.cs': `partial class Main { void M() {
      Clock.Tick(); // @calls tick
      Watch.Tick(); // @calls tick
      Tick(); // @calls tick
      Shared(); // @calls shared
    } }`,
  }));

test.each([
  ['', '', 'public'],
  ['<InternalsVisibleTo Include="App" />', '', 'internal'],
  ['', '[assembly: InternalsVisibleTo("App")]', 'internal'],
])('an internal overload is for friends only: %s%s', (item, attribute, chosen) =>
  check({
    'Lib/Lib.csproj': project(item),
    'Lib/Log.cs': `${attribute} public static class Log {
      public static void Write(object o) {} // @def public
      internal static void Write(string s) {} // @def internal
    }`,
    'App/App.csproj': project('<ProjectReference Include="../Lib/Lib.csproj" />'),
    'App/Main.cs': `Log.Write("x"); // @calls ${chosen}`,
  }),
);

test('imports in a circle and properties that double end', () => {
  const doubling = `<PropertyGroup><A>x</A>${'<A>$(A)$(A)</A>'.repeat(60)}<Version>1.2</Version></PropertyGroup>`;
  const tree = treeOf({
    'a.props': project(
      '<PackageReference Include="P" Version="$(version)" />',
      `<Import Project="a.props" />${doubling}`,
    ),
    'App.csproj': project('', '<Import Project="a.props" />'),
  });
  const [{ manifest }] = readDotnetProjects(tree, () => {});
  expect(manifest).toMatchObject({ name: 'App', version: '1.2', dependencies: [{ name: 'P', version: '1.2' }] });
});
