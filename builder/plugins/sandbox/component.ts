import type { Transpiled } from './protocol.ts';
import type { Imports } from './wasi.ts';

type Instantiate = (
  moduleOf: (name: string) => WebAssembly.Module | undefined,
  imports: Imports,
  instantiateCore: (module: WebAssembly.Module, imports?: WebAssembly.Imports) => WebAssembly.Instance,
) => unknown;

/** V8 caps each memory and each table, so their number has to be capped too. Keys are the ids of wasm's sections. */
const LIMITS = [
  { section: 4, what: 'tables', most: 16 },
  { section: 5, what: 'memories', most: 2 },
];
const MAX_INSTANCES = 64;

/** How many entries one section of a valid core module has. */
function countIn(module: Uint8Array, section: number): number {
  let at = 8;
  const number = (): number => {
    let value = 0;
    for (let scale = 1, byte = 128; byte >= 128; scale *= 128) {
      byte = module[at++] ?? 0;
      value += (byte % 128) * scale;
    }
    return value;
  };
  while (at < module.length) {
    const [id, size] = [module[at++], number()];
    if (id === section) return number();
    at += size;
  }
  return 0;
}

/** A transpiled component, compiled once and instantiated afresh for each call. */
export class Component {
  private readonly modules = new Map<string, WebAssembly.Module>();
  private readonly counts = new Map<WebAssembly.Module, number[]>();

  private memories: WebAssembly.Memory[] = [];

  private constructor(
    private readonly glue: Instantiate,
    files: Transpiled['files'],
  ) {
    for (const [name, bytes] of files.filter(([name]) => name.endsWith('.wasm'))) {
      const module = new WebAssembly.Module(bytes as BufferSource);
      const counts = LIMITS.map(({ section }) => countIn(bytes, section));
      this.modules.set(name, module);
      this.counts.set(module, counts);
    }
  }

  static async of(files: Transpiled['files']): Promise<Component> {
    const [, script = []] = files.find(([name]) => name.endsWith('.js')) ?? [];
    const { instantiate } = await import(`data:text/javascript;base64,${Buffer.from(script).toString('base64')}`);
    return new Component(instantiate, files);
  }

  /** The size of the latest instance's largest memory. */
  get memoryBytes(): number {
    return Math.max(0, ...this.memories.map(({ buffer }) => buffer.byteLength));
  }

  /** Makes a new instance of the component, and gives its exports. */
  instantiate(imports: Imports): unknown {
    const made: WebAssembly.Module[] = [];
    this.memories = [];
    return this.glue(
      (name) => this.modules.get(name),
      imports,
      (module, coreImports) => {
        if (made.push(module) > MAX_INSTANCES) throw new Error(`it has more than ${MAX_INSTANCES} core instances`);
        LIMITS.forEach(({ what, most }, i) => {
          const total = made.reduce<number>((sum, each) => sum + (this.counts.get(each)?.[i] ?? 0), 0);
          if (total > most) throw new Error(`it has more than ${most} ${what}`);
        });
        const instance = new WebAssembly.Instance(module, coreImports);
        this.memories.push(...Object.values(instance.exports).filter((each) => each instanceof WebAssembly.Memory));
        return instance;
      },
    );
  }
}
