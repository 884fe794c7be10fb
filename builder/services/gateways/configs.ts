// A gateway's configuration is a file that its own service is built with, a file that Compose mounts into a stock image,
// or an entry of a ConfigMap. This finds all three, and says what runs each.
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { Gateway } from '../../../src/format/services.ts';
import { type Repository, resolvePath } from '../../ops/repository/repository.ts';
import type { Stack } from '../../ops/stacks/model.ts';
import { withoutHoles } from '../../ops/values/unknown.ts';
import { type FileLine, listAt, mappingAt, textAt, type Value } from '../../ops/values/value.ts';
import { parseYaml } from '../../ops/values/yaml.ts';

export interface Config {
  /** The file's path, or the key in a ConfigMap. */
  name: string;
  text: string;
  place: Pick<Gateway, 'file' | 'runBy'>;
  /** Where a line of the text is written. */
  at(line: number): FileLine;
}

export interface ComposeService {
  file: string;
  name: string;
  definition: Value;
}

const COMPOSE = /(^|\/)[\w.-]*(compose|stack)[\w.-]*\.ya?ml$/;
const FOR_TESTS = /(^|\/)(tests?|__tests__)\//;

export class Configs {
  private compose: ComposeService[] | undefined;

  constructor(
    readonly repository: Repository,
    readonly stacks: readonly Stack[],
  ) {}

  /** The configurations whose name and text fit. */
  find(name: RegExp, sign: RegExp): Config[] {
    const files = this.repository.find(name, sign).filter((file) => !FOR_TESTS.test(file));
    const own = files.flatMap((file): Config[] => {
      const text = this.repository.source(file);
      return text === undefined
        ? []
        : [{ name: file, text, place: { file, runBy: this.mounting(file) }, at: (line) => ({ file, line }) }];
    });
    const resources = this.stacks.flatMap((stack) => (stack.origin ? [] : stack.resources));
    const embedded = resources.flatMap(({ kind, name: map, data = [], at }) =>
      [...data].flatMap(([key, text]): Config[] => {
        if (kind !== 'ConfigMap' || !name.test(key) || !sign.test(text)) return [];
        const users = resources.filter(({ links = [] }) =>
          links.some((link) => link.kind === kind && link.name === map),
        );
        const place = { file: at.file, runBy: [...new Set(users.map((user) => user.name))] };
        return [{ name: key, text: withoutHoles(text, '${UNKNOWN}'), place, at: () => at }];
      }),
    );
    return [...own, ...embedded];
  }

  /** A configuration's YAML documents. A template's `${NAME}` is no YAML inside `{ … }`, so its braces are set aside. */
  documents({ text, place, at }: Config): Value[] {
    const plain = text.replace(/\$\{([^{}\n]*)\}/g, '$\uE010$1\uE011');
    return this.repository.attempt(place.file, () => parseYaml(plain, (line) => ({ at: at(line) }))) ?? [];
  }

  composeServices(): ComposeService[] {
    this.compose ??= this.repository.find(COMPOSE, /^services:/m).flatMap((file) => {
      // The manifests' own reader reports a file that is broken.
      const services = mappingAt(this.repository.quiet().mapping(file), 'services') ?? [];
      return [...services].map(([name, definition]) => ({ file, name, definition }));
    });
    return this.compose;
  }

  /** The Compose services that mount a file, or its folder, into an image that is not built from it. */
  private mounting(config: string): string[] | undefined {
    const names = this.composeServices().flatMap(({ file, name, definition }) => {
      const sources = listAt(definition, 'volumes').map(
        (each) => textAt(each, 'source') ?? textAt(each)?.split(':')[0] ?? '',
      );
      const paths = sources.map((source) => resolvePath(folderOf(file), source.replace(/^\$\{?PWD\}?/, '.')));
      const mounted =
        mappingAt(definition, 'build') || textAt(definition, 'build') ? [config] : upFrom(config).slice(0, 3);
      return paths.some((path) => path && mounted.includes(path)) ? name : [];
    });
    return names.length ? [...new Set(names)] : undefined;
  }
}

/** A text of `documents`, with its braces back. */
export const restored = (text: string): string => text.replaceAll('\uE010', '{').replaceAll('\uE011', '}');

/** The values of a key, at any depth. */
export function valuesNamed(key: string, value: Value): Value[] {
  const entries = Array.isArray(value) ? value.map((item) => ['', item] as const) : [...(mappingAt(value) ?? [])];
  return entries.flatMap(([name, item]) => (name === key ? listAt(item) : valuesNamed(key, item)));
}
