// The grammar packages run install scripts and disagree on peer versions, so only their .wasm is taken.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const FROM_VSCODE = ['cpp', 'css', 'go', 'java', 'php', 'python', 'rust', 'tsx'];

const TARBALLS = [
  {
    grammar: 'c',
    spec: 'tree-sitter-c@0.24.1',
    sha512: 'lkYwWN3SRecpvaeqmFKkuPNR3ZbtnvHU+4XAEEkJdrp3JfSp2pBrhXOtvfsENUneye76g889Y0ddF2DM0gEDpA==',
  },
  {
    grammar: 'c_sharp',
    spec: 'tree-sitter-c-sharp@0.24.0',
    sha512: 'M7VLq8mZEmPz3HNyocw484Pdai/DdSycrSlFrLqzjmhUPqhph3VellWbtx9mWcyTXgHWpNQzymFDrLt8IIna5w==',
  },
  {
    grammar: 'kotlin',
    spec: '@tree-sitter-grammars/tree-sitter-kotlin@1.1.0',
    sha512: 'vlVXaxEE8t2kpJgfZpa8XVvxcnKw9AYtRTgy7KWjsDmAsadk06RxAT80IXOgGQnmM9i/orQn1nD84gPNUHu6DQ==',
  },
  {
    grammar: 'html',
    spec: 'tree-sitter-html@0.23.2',
    sha512: 'TN+l+7cCeLx9db/1RhRSqMAZO/266Oh2BHb8J8hMSSFLuzYvFTYP/UnD3S0mny5awzw05KzFNgu2vnwzN9wVJg==',
  },
  {
    grammar: 'hcl',
    spec: '@tree-sitter-grammars/tree-sitter-hcl@1.2.0',
    sha512: '2bVnOojkkdMLevp0G4v3ksbNoOQFc/Pt9GAdWX4i3aykVyI+CkktE1hsF/XAeUQFjwgGrVZnEyeCll5oD7Ibfg==',
  },
];

/** Downloads, checks and unpacks a package once, and returns its folder. */
function unpack({ spec, sha512 }: { spec: string; sha512: string }): string {
  const dir = join('node_modules/.cache/grammars', spec.replace(/[@/]/g, '_'));
  if (!existsSync(join(dir, 'package/package.json'))) {
    mkdirSync(dir, { recursive: true });
    // An outer `npm pack --json` or `--dry-run` hands its flags down through the environment.
    const pack = `npm pack --silent --json=false --dry-run=false --pack-destination=. ${spec}`;
    const name = execSync(pack, { cwd: dir, encoding: 'utf8' }).trim();
    const found = createHash('sha512')
      .update(readFileSync(join(dir, name)))
      .digest('base64');
    if (found !== sha512) throw new Error(`${spec} is not the tarball that was pinned`);
    execSync(`tar -xzf ${name}`, { cwd: dir });
  }
  return join(dir, 'package');
}

/** Copies every grammar into `to`, and returns the folders of the packages that they came from. */
export function copyGrammars(to: string): string[] {
  mkdirSync(to, { recursive: true });
  copyFileSync('node_modules/web-tree-sitter/web-tree-sitter.wasm', join(to, 'runtime.wasm'));
  for (const grammar of FROM_VSCODE) {
    copyFileSync(`node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`, join(to, `${grammar}.wasm`));
  }
  for (const tarball of TARBALLS) {
    copyFileSync(join(unpack(tarball), `tree-sitter-${tarball.grammar}.wasm`), join(to, `${tarball.grammar}.wasm`));
  }
  return ['node_modules/web-tree-sitter', 'node_modules/@vscode/tree-sitter-wasm', ...TARBALLS.map(unpack)];
}
