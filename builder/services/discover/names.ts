// What the names of files, folders, stages and images say about a service.

import { inTestFolder } from '../../../src/format/code/test-paths.ts';
import { repositoryOf } from '../../../src/format/ops/image.ts';
import { isForeign } from '../../ops/repository/repository.ts';

const wordsOf = (name: string): string[] => name.toLowerCase().match(/[a-z0-9]+/g) ?? [];

/** A name without its case and punctuation, so that `Order.Api` and `order-api` compare equal. */
export const plain = (name: string): string => wordsOf(name).join('');

const TOOL =
  /^(?:(?:unit|integration|e2e|smoke)?test(?:s|ing)?|e2e|cypress|playwright|lint(?:er)?|ci|devcontainer|gitpod|gen(?:proto|erate)?|protoc|codegen|toolchain|android|ios|fuzz)$/;
const STAGE = /^(?:base|build(?:er)?|deps|dependencies|tools?)$/;
const FLAVOUR =
  /^(?:dev(?:el|elopment)?|local|debug|prod(?:uction)?|stag(?:e|ing)|release|final|run(?:ner|time)?|main|app|default|latest|image|docker|multi(?:stage|arch)?|arch|alpine|slim|distroless|scratch|debian|ubuntu|ubi\d*|rootless|fips|linux|windows|amd64|arm(?:64|v\d)?|x86|64|cpu|gpu|cuda|jvm|native|micro|legacy|jar|github|heroku|goreleaser|tilt|compose|skaffold|nightly|\d+)$/;

/** Whether a Dockerfile, a stage or a Compose service of this name is for building or testing. */
export const namesTool = (name: string): boolean =>
  wordsOf(name).some((word) => TOOL.test(word)) || STAGE.test(wordsOf(name).at(-1) ?? '');

/** The name without the words that only tell one build of a service from another: `worker` for `worker-prod`. */
export const withoutFlavour = (name: string): string =>
  wordsOf(name)
    .filter((word) => !FLAVOUR.test(word))
    .join('-');

const ASIDE =
  /(?:^|\/)(?:\.devcontainer|\.github|\.gitpod|\.circleci|\.buildkite|\.?ci|genproto|[\w-]*[-_.]tests?|third[-_]party|\{\{[^/]*)\//i;

/** Whether a file lies among tests, tools for developers, or other people's code. */
export const liesAside = (path: string): boolean => isForeign(path) || inTestFolder(path) || ASIDE.test(path);

export const isCode = (path: string): boolean =>
  /\.(?:[cm]?[jt]sx?|py|go|java|kt|scala|[cf]s|rs|rb|php|exs?|cc|cpp|c)$/.test(path);

/** An example is a service only where something builds it. A Java package may well be called `example`. */
export const isExample = (path: string): boolean =>
  /(?:^|\/)(?:_?examples?|samples?|docs?|benchmarks?)\//i.test(path.replace(/(?:^|\/)src\/main\/.*/, '/'));

/** The last part of a folder that says what it is for: `cart` for `src/cart/src`. */
export const nameOfFolder = (folder: string): string | undefined =>
  folder.split('/').findLast((part) => !/^(?:src|source|app|cmd|main|docker|)$/i.test(part));

/** An image's repository, if all of it is known. */
export function imagesIn(written: string | undefined): string[] {
  const image = repositoryOf(written?.trim() ?? '');
  return /^[a-z0-9][\w./:-]*$/.test(image) ? [image] : [];
}

/** The last part of an image's name, which is often known when its registry is not. */
export const nameOfImage = (written: string | undefined): string | undefined =>
  /(?:^|\/)([a-z0-9][\w.-]*)$/.exec(repositoryOf(written?.trim() ?? ''))?.[1];
