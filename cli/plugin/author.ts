import { join } from 'node:path';
import { formatSize } from '../../builder/common/size.ts';
import { build } from '../../builder/plugins/author/build.ts';
import { scaffold } from '../../builder/plugins/author/scaffold.ts';

export function newPlugin(dir: string, extension: string | undefined): void {
  const files = scaffold(dir, extension);
  process.stdout.write(`wrote ${files.join(', ')} in ${dir}\nnext: edgeplane plugin build ${dir}\n`);
}

export async function buildPlugin(dir: string, out = join(dir, 'plugin.wasm')): Promise<void> {
  const { manifest, size } = await build(dir, out);
  process.stdout.write(
    `built ${manifest.name} ${manifest.version}: ${out} (${formatSize(size)})\nnext: edgeplane plugin install ${out}\n`,
  );
}
