import { readdirSync, readFileSync } from 'node:fs';
import type { generate } from '@bytecodealliance/jco-transpile/component';
import { assetPath } from '../../common/assets.ts';
import { Component } from './component.ts';
import type { Transpiled } from './protocol.ts';
import { inertImports, Log } from './wasi.ts';

/** jco's transpiler is itself a component. It reads a stranger's bytes, so it gets no more of the world than they do. */
export async function loadTranspiler(): Promise<(component: Uint8Array) => Transpiled> {
  const jco = await Component.of(
    readdirSync(assetPath('jco')).map((name) => [name, readFileSync(assetPath(`jco/${name}`))]),
  );
  const tool = (await jco.instantiate(inertImports(new Log()))) as { generate: typeof generate };
  return (component) => {
    const { files, imports, exports } = tool.generate(component, {
      name: 'plugin',
      instantiation: { tag: 'sync' },
      noTypescript: true,
      noNodejsCompat: true,
      base64Cutoff: 0,
      map: [],
    });
    return { files, imports, exports: exports.map(([name]) => name) };
  };
}
