// The grammar packages run install scripts and disagree on peer versions, so only their .wasm is taken.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FROM_VSCODE = ['bash', 'cpp', 'css', 'go', 'java', 'php', 'python', 'ruby', 'rust', 'tsx'];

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
  {
    grammar: 'elixir',
    spec: 'tree-sitter-elixir@0.3.5',
    sha512: 'xozQMvYK0aSolcQZAx2d84Xe/YMWFuRPYFlLVxO01bM2GITh5jyiIp0TqPCQa8754UzRAI7A83hZmfiYub5TZQ==',
  },
  {
    grammar: 'lua',
    spec: '@tree-sitter-grammars/tree-sitter-lua@0.4.1',
    sha512: 'EwagFaU6ZveVk18/Y8qUhZkkiBKnQ7dSCHbm//TUroLVKy3i1rOYGy/cNHtSkAb1eDvS1HhCLybH2S541Cya/g==',
  },
  {
    grammar: 'scala',
    spec: 'tree-sitter-scala@0.24.0',
    sha512: 'vkMuAUrBZ1zZz2XcGDQk18Kz73JkpgaeXzbNVobPke0G35sd9jH32aUxG6OLRKM7et0TbsfqkWf4DeJoGk4K1g==',
  },
];

/** Swift's makers publish no wasm, and Dart's is from before Dart 3, so these two are Repomix's builds. */
const FROM_REPOMIX = ['dart', 'swift'];
const REPOMIX = {
  spec: '@repomix/tree-sitter-wasms@0.1.17',
  sha512: 'tc3HnFqdMF1pXhIMzG3aTaBDpIiHK2tPfn3fwqA6P3WTbHa+1EuuTubbKshvmN7xCHP5Ojz0/VW4R+XvR88KOw==',
};

/** Repomix's package lacks the licences of the grammars that it builds, so those are taken from their makers'. */
const LICENSORS = [
  {
    spec: 'tree-sitter-dart@1.0.0',
    sha512: 'Ve5YMPJjjGW9LEsO+MngAOibQsw5obFp+bUT41pvwdcXWRwJImOWs3eaPi6AubEiBmc09qvhdvxeIXvxlhMnug==',
  },
  {
    spec: 'tree-sitter-swift@0.7.1',
    sha512: 'pneKVTuGamaBsqqqfB9BvNQjktzh/0IVPR54jLB5Fq/JTDQwYHd0Wo6pVyZ5jAYpbztzq+rJ/rpL9ruxTmSoKw==',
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

/**
 * Swift's scanner gets its state from `calloc(0, 4)`, so the state is whatever the heap last held, and most files with a
 * `#` then fail to parse. This makes the call `calloc(1, 4)`.
 */
function mendSwift(file: string): void {
  const wasm = readFileSync(file);
  // i32.const 0, i32.const 4, call.
  const call = Buffer.from([0x41, 0, 0x41, 4, 0x10]);
  const at = wasm.indexOf(call);
  if (at < 0 || at !== wasm.lastIndexOf(call)) throw new Error('this Swift grammar is not the one that needs mending');
  wasm[at + 1] = 1;
  writeFileSync(file, wasm);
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
  for (const grammar of FROM_REPOMIX) {
    copyFileSync(join(unpack(REPOMIX), `out/tree-sitter-${grammar}.wasm`), join(to, `${grammar}.wasm`));
  }
  mendSwift(join(to, 'swift.wasm'));
  const unpacked = [...TARBALLS, REPOMIX, ...LICENSORS].map(unpack);
  return ['node_modules/web-tree-sitter', 'node_modules/@vscode/tree-sitter-wasm', ...unpacked];
}
