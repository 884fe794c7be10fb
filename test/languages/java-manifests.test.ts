import { expect, test } from 'vitest';
import { readGradle } from '../../builder/manifests/gradle.ts';
import { readMaven } from '../../builder/manifests/maven.ts';
import { treeOf } from '../../builder/source/tree.ts';

function read(reader, files) {
  const problems = [];
  const manifests = reader(treeOf(files), (problem) => problems.push(problem));
  const listed = manifests.map(({ name, version, dependencies }) => [
    `${name} ${version}`,
    dependencies.map((d) => `${d.line} ${d.name} ${d.version} ${d.scope}`),
  ]);
  return { problems, ...Object.fromEntries(listed) };
}

test('a pom inherits its group, version, properties and managed versions', () => {
  const files = {
    'pom.xml': `<?xml version="1.0"?><project xmlns="http://maven.apache.org/POM/4.0.0">
      <groupId>shop</groupId><artifactId>root</artifactId><version>\${revision}</version>
      <properties><revision>1.10</revision><junit>5.1</junit></properties>
      <dependencyManagement><dependencies>
        <dependency><groupId>org.junit</groupId><artifactId>api</artifactId><version>\${junit}</version><scope>test</scope></dependency>
      </dependencies></dependencyManagement></project>`,
    'cart/pom.xml': `<project><parent><groupId>shop</groupId><artifactId>root</artifactId><version>\${revision}</version></parent>
      <artifactId>cart</artifactId><dependencies>
        <dependency><groupId>org.junit</groupId><artifactId>api</artifactId></dependency>
        <!-- <dependency><groupId>old</groupId><artifactId>old</artifactId></dependency> -->
        <dependency><groupId>\${project.groupId}</groupId><artifactId>money</artifactId><version>\${project.version}</version></dependency>
      </dependencies></project>`,
  };
  expect(read(readMaven, files)).toEqual({
    problems: [],
    'shop:root 1.10': [],
    'shop:cart 1.10': ['3 org.junit:api 5.1 test', '5 shop:money 1.10 runtime', '1 shop:root 1.10 build'],
  });
});

test('a broken pom is reported and costs only itself', () => {
  const { problems, ...manifests } = read(readMaven, {
    'a/pom.xml': '<project>\n<artifactId>a</project>',
    'b/pom.xml': '<project><groupId>g</groupId><artifactId>b</artifactId></project>',
  });
  expect(problems).toEqual([{ path: 'a/pom.xml', reason: expect.stringMatching(/line 2/) }]);
  expect(manifests).toEqual({ 'g:b null': [] });
});

test.each(['\n', '\r\n'])('Gradle in Groovy and Kotlin, with lines that end in %j', (end) => {
  const files = {
    'settings.gradle': "rootProject.name = 'shop'\ninclude 'cart', 'money'",
    'gradle.properties': 'version=2.0\nokhttp = 4.1',
    'gradle/libs.versions.toml':
      '[versions]\nguava = "33"\n[libraries]\ngoogle-guava = { module = "com.google:guava", version.ref = "guava" }',
    'build.gradle': "allprojects {\n  group 'acme'\n}",
    'money/build.gradle': `dependencies {
      implementation "com.squareup:okhttp:$okhttp"
      // api 'old:old:1'
      compileOnly group: 'org.lombok', name: 'lombok', version: '1.18'
    }`,
    'cart/build.gradle.kts': `dependencies {
      api(project(":money"))
      testImplementation(libs.google.guava) { exclude(group = "x", module = "y") }
    }`,
  };
  const saved = Object.entries(files).map(([path, text]) => [path, text.replaceAll('\n', end)]);
  expect(read(readGradle, Object.fromEntries(saved))).toEqual({
    problems: [],
    'acme:shop 2.0': [],
    'acme:money 2.0': ['2 com.squareup:okhttp 4.1 runtime', '4 org.lombok:lombok 1.18 provided'],
    'acme:cart 2.0': ['2 acme:money null runtime', '3 com.google:guava 33 test'],
  });
});
