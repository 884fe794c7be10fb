// Reading an environment variable, in each language.
import { variableNamed, withDefault } from '../../../flow/defaults.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { ABSENT, only, text, type Val } from '../../../flow/values.ts';
import type { SettingSource } from './source.ts';

/** The objects whose members or keys are the environment's variables. */
const ENVIRONMENT = /^(?:(?:globalThis\.|node:)?process\.env|import\.meta\.env|Bun\.env|__?ENV|os\.environ)\.(\w+)$/;
const METHODS = new Set('get getOrDefault setdefault pop copy items keys values update hasOwnProperty'.split(' '));

/** The variable that a dotted name such as `process.env.URL` reads. */
export function variableAt(origin: string): Val | undefined {
  const name = ENVIRONMENT.exec(origin)?.[1];
  return name === undefined || METHODS.has(name) ? undefined : variableNamed(text(name));
}

/** `getenv` comes from a system header, so its name is bound to nothing. */
export const cEnvironment: SettingSource = {
  lookUp: ({ unit, id, env }, flow) =>
    /^(secure_)?getenv$/.test(calleeName(unit, id) ?? '')
      ? variableNamed(new Invocation(flow, env, unit, id).arg(0))
      : undefined,
};

const READERS = [
  /os\.(getenv|environ\.(get|setdefault)|Getenv|LookupEnv)|syscall\.Getenv|Deno\.env\.get/,
  /(java\.lang\.)?System\.(getenv|getProperty)|(System\.)?Environment\.GetEnvironmentVariable/,
  /(std\.env|dotenvy?)\.var(_os)?/,
];

export const ENVIRONMENT_FUNCTIONS: [origin: RegExp, meaning: (call: Invocation) => Val][] = [
  [
    new RegExp(`^(${READERS.map(({ source }) => source).join('|')})$`),
    (call) => {
      // With no argument, Java gives the whole environment as a map.
      if (!call.written(0, 'key')) return [{ kind: 'chain', origin: 'os.environ', steps: [] }];
      const variable = variableNamed(call.arg(0, 'key'));
      return call.written(1, 'default') ? withDefault(variable, () => call.arg(1, 'default')) : variable;
    },
  ],
  [
    // Go has many small modules called `env`, whose getters take the name first and the default as their next string.
    /^[\w.-]+\/.*\/(go-?)?envy?(\/v\d+)?\.(Must)?(Get(String|Env)?|String|Str)(Or|(Or|With)?Default)?$/,
    (call) => {
      const rest = call.positional.slice(1).map((each) => call.flow.value(each));
      return withDefault(variableNamed(call.arg(0)), () => rest.find((each) => only('text', each).length) ?? ABSENT);
    },
  ],
  [/^os\.environ\.getOrDefault$/, (call) => withDefault(variableNamed(call.arg(0)), () => call.arg(1))],
  [
    /^(cmp\.Or|java\.util\.Objects\.requireNonNullElse)$/,
    ({ flow, positional }) =>
      positional.map((each) => flow.value(each)).reduceRight((rest, first) => withDefault(first, () => rest), []),
  ],
];
