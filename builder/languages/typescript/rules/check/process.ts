// The checker's process: it takes one job and drives the compiler, which runs as a child of its own.
import { type Node, SyntaxKind } from 'typescript/ast';
import { API, type Checker, type Program, SymbolFlags, type Symbol as TsSymbol } from 'typescript/async';
import { createFileSystemWithLib } from 'typescript/fs';
import type { Position } from '../../../../link/api.ts';
import type { Answer, Job, Message } from './protocol.ts';

const ROOT = '/tree/';
/** The work done is counted after each batch. */
const BATCH = 50;
const TYPE_ONLY = new Set([
  SyntaxKind.InterfaceDeclaration,
  SyntaxKind.TypeAliasDeclaration,
  SyntaxKind.ModuleDeclaration,
]);

const OPTIONS = {
  allowJs: true,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  jsx: 'preserve',
  lib: ['esnext', 'dom'],
  module: 'preserve',
  moduleDetection: 'force',
  moduleResolution: 'bundler',
  noEmit: true,
  strict: true,
  target: 'esnext',
  types: [],
};

const send = (message: Message): Promise<void> => new Promise((resolve) => process.send?.(message, () => resolve()));

/** An assignment declares the last name on its left. */
function nameOf(declaration: Node): Node | undefined {
  const { name, left } = declaration as { name?: Node; left?: Node };
  return name ?? (left && nameOf(left));
}

async function followed(checker: Checker, symbol: TsSymbol): Promise<TsSymbol | undefined> {
  const [only, other] = symbol.declarations;
  const shorthand = !other && only?.kind === SyntaxKind.ShorthandPropertyAssignment ? await only.resolve() : undefined;
  const named = shorthand ? await checker.getShorthandAssignmentValueSymbol(shorthand) : symbol;
  return named && named.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(named) : named;
}

async function describe(checker: Checker, found: TsSymbol): Promise<Omit<Answer, 'site'> | undefined> {
  const symbol = await followed(checker, found);
  const handles = symbol?.declarations.filter(({ kind }) => !TYPE_ONLY.has(kind)) ?? [];
  if (!symbol || handles.length === 0) return undefined;
  const derived = symbol.checkFlags !== 0;
  const inside = handles.filter(({ path }) => path.startsWith(ROOT));
  if (inside.length === 0) {
    const owner = (await symbol.getParent())?.name.replace(/^Readonly|Constructor$/, '');
    return owner ? { declarations: [], derived, external: `${owner}.${symbol.name}` } : undefined;
  }
  if (inside.length < handles.length) return undefined;
  const declarations: Position[] = [];
  for (const handle of inside) {
    const node = await handle.resolve();
    declarations.push({ file: handle.path.slice(ROOT.length), at: (node && nameOf(node)?.getStart()) ?? -1 });
  }
  return { declarations, derived };
}

async function open(api: API, { files, resolutions }: Job): Promise<{ program: Program; checker: Checker }> {
  const entries = resolutions.map(([folder, moduleName, file]) => ({
    moduleName,
    containingDirectory: (ROOT + folder).replace(/\/$/, ''),
    result: { resolvedFileName: ROOT + file },
  }));
  const { options: compilerOptions } = await api.parseJsonConfigFileContent(
    { compilerOptions: OPTIONS, files: [] },
    { configDirectory: ROOT },
  );
  const moduleResolver = await api.createModuleResolver(compilerOptions, {
    moduleResolutions: { fallback: 'unresolved', entries },
  });
  const snapshot = await api.createSnapshot({
    fileSystem: createFileSystemWithLib(files.map(([path, text]) => [ROOT + path, text])),
    createPrograms: [{ rootFiles: files.map(([path]) => ROOT + path), compilerOptions, options: { moduleResolver } }],
  });
  const [project] = snapshot.getProjects();
  if (!project) throw new Error('the compiler made no program');
  return project;
}

async function run(api: API, job: Job): Promise<'done' | 'capped'> {
  const { program, checker } = await open(api, job);
  const described = new Map<TsSymbol, Awaited<ReturnType<typeof describe>>>();
  for (const [file, all] of job.questions) {
    for (let from = 0; from < all.length; from += BATCH) {
      const { typeCount, instantiationCount } = await program.getStatistics();
      if (typeCount + instantiationCount > job.work) return 'capped';
      const offsets = all.slice(from, from + BATCH);
      const answers: Answer[] = [];
      for (const [i, symbol] of (await checker.getSymbolAtPosition(ROOT + file, offsets)).entries()) {
        if (symbol && !described.has(symbol)) described.set(symbol, await describe(checker, symbol));
        const found = symbol && described.get(symbol);
        if (found) answers.push({ site: { file, at: offsets[i] ?? -1 }, ...found });
      }
      await send({ asked: offsets.length, answers });
    }
  }
  return 'done';
}

// The compiler ends when its input closes, and so with this process.
process.once('disconnect', () => process.exit());
process.once('message', async (job: Job) => {
  const api = new API({ cwd: ROOT, useCaseSensitiveFileNames: true });
  const end = await run(api, job);
  await api.close();
  await send({ end });
});
