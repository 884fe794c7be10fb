// Tells which declarations a package offers to other repositories. Each ecosystem has its own signs that a folder is an
// application, and without one the folder is taken for a library.
import { remembered } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { Codebase, CodeFile, Declared } from '../code/codebase.ts';
import { isMember, isOffered, isPrivate } from './kinds.ts';

const JVM = /^(?:pom\.xml|build\.gradle(?:\.kts)?)$/;
const MANIFESTS: Readonly<Record<string, RegExp>> = {
  typescript: /^package\.json$/,
  python: /^(?:pyproject\.toml|setup\.py|setup\.cfg)$/,
  go: /^go\.mod$/,
  java: JVM,
  kotlin: JVM,
  rust: /^Cargo\.toml$/,
  csharp: /\.csproj$/,
  php: /^composer\.json$/,
  ruby: /\.gemspec$/,
};
const JVM_APPLICATION =
  /spring-boot-maven-plugin|quarkus-maven-plugin|<packaging>war<|['"](?:org\.springframework\.boot|com\.android\.application|application)['"]\)?(?:\s+version\b.*)?\s*$|^\s*alias\([\w.]*(?:android\.?[aA]pplication|spring\.?[bB]oot)\)\s*$|^\s*application\s*(?:\{|$)/m;
const DOTNET_APPLICATION =
  /Sdk="[\w.]+\.(?:Web|Worker|BlazorWebAssembly)"|<OutputType>(?:Win)?Exe<|<IsPackable>false</i;

/** The nearest manifests above a file. */
interface Home {
  folder: string;
  text: string;
}

export class Exports {
  private readonly manifests = new Map<RegExp, Map<string, Home>>();
  private readonly libraries = new Map<CodeFile, boolean>();
  private readonly programs: Set<string | undefined>;
  /** The packages whose entry points were found. */
  private readonly entered: Set<Home | undefined>;

  constructor(private readonly codebase: Codebase) {
    const mains = codebase.declared.filter(({ name, file }) => /^[Mm]ain$/.test(name) && file.role === 'production');
    this.programs = new Set(mains.map(({ file }) => file.language));
    const offering = new Set(codebase.declared.filter(isOffered).map(({ file }) => file));
    this.entered = new Set([...offering].map((file) => this.homeOf(file)));
  }

  has(declared: Declared): boolean {
    const { file, name, properties } = declared;
    if (isPrivate(declared) && file.language !== 'python') return false;
    const isLibrary = remembered(this.libraries, file, () => this.isInLibrary(file));
    const isListed = isOffered(declared);
    // A library's function may return an instance of any class, whose members are then there to be called.
    const member = isMember(this.codebase, declared);
    switch (file.language) {
      case 'typescript':
        // Where a library's entry is built from a source that was not found, any of its files may be that source.
        return member ? isLibrary : isListed || (isLibrary && !this.entered.has(this.homeOf(file)));
      case 'python':
        if (isListed && !member) return true;
        return isLibrary && !name.startsWith('_') && (member || !/(?:^|\/)_(?!_init__)/.test(file.path));
      case 'rust':
        return isLibrary && properties.visibility === 'public';
      default:
        return isLibrary && !['package', 'internal'].includes(properties.visibility ?? '');
    }
  }

  private isInLibrary(file: CodeFile): boolean {
    const { path, language = '' } = file;
    const home = this.homeOf(file);
    const [text, prefix] = [home?.text ?? '', home?.folder ? `${home.folder}/` : ''];
    const isMain = (other: string): boolean => /^package main\b/m.test(this.codebase.text(other));
    switch (language) {
      case 'typescript':
        return /"(?:main|module|exports|types)"\s*:/.test(text) && !/"private"\s*:\s*true/.test(text);
      case 'python':
        return (
          /^\[(?:build-system|metadata)\]|\bsetup\(/m.test(text) &&
          !/^package(?:-mode)? = false|Private :: /m.test(text)
        );
      case 'go':
        if (isMain(path) || /(?:^|\/)internal\//.test(path)) return false;
        return /(?:^|\/)(?:pkg|sdk|client)\//.test(path) || !isMain(`${prefix}main.go`);
      case 'rust':
        return !home || this.codebase.files.has(`${prefix}src/lib.rs`) || /^\[lib\]/m.test(text);
      case 'java':
      case 'kotlin':
        return home ? !JVM_APPLICATION.test(text) : !this.programs.has(language);
      case 'csharp':
        return home ? !DOTNET_APPLICATION.test(text) : !this.programs.has(language);
      case 'php':
        return /"name"\s*:/.test(text) && !/"type"\s*:\s*"project"/.test(text);
      default:
        return !!home;
    }
  }

  private homeOf({ path, language = '' }: CodeFile): Home | undefined {
    const pattern = MANIFESTS[language];
    if (!pattern) return undefined;
    const homes = remembered(this.manifests, pattern, () => {
      const found = new Map<string, Home>();
      for (const each of this.codebase.files.keys()) {
        if (!pattern.test(each.slice(each.lastIndexOf('/') + 1))) continue;
        const folder = folderOf(each);
        found.set(folder, { folder, text: `${found.get(folder)?.text ?? ''}\n${this.codebase.text(each)}` });
      }
      return found;
    });
    return upFrom(folderOf(path)).flatMap((folder) => homes.get(folder) ?? [])[0];
  }
}
