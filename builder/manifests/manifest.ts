export interface Dependency {
  /** The coordinate in its ecosystem's normal form: `@shop/money`, `group:artifact`, a module path. */
  name: string;
  /** The version as written, or null where the manifest states none. */
  version: string | null;
  scope: 'runtime' | 'dev' | 'test' | 'build' | 'peer' | 'optional' | 'provided' | 'indirect';
  line: number;
}

/** What one manifest publishes and depends on. */
export interface Manifest {
  file: string;
  ecosystem: 'npm' | 'pypi' | 'go' | 'maven' | 'cargo' | 'nuget' | 'composer' | 'gem';
  /** The published name, or null for a manifest that publishes nothing, such as requirements.txt. */
  name: string | null;
  version: string | null;
  dependencies: Dependency[];
}
