import { Lru } from '../../common/lru.ts';
import type { Row, Statement } from '../../format/sql.ts';
import { Connection, type Prepared } from './connection.ts';
import { instantiate, type SqliteModule } from './module.ts';
import { type Mount, mountVfs, type Pages } from './vfs.ts';

const MAX_CONNECTIONS = 16;

/** SQLite in wasm, shared by all the requests of an isolate. It never waits: a statement either ends or misses. */
export class Engine {
  private readonly connections = new Lru<Connection>(MAX_CONNECTIONS, (connection) => connection.close());
  private readonly mount: Mount;

  private constructor(private readonly sqlite: SqliteModule) {
    this.mount = mountVfs(sqlite);
  }

  static async start(wasm: WebAssembly.Module): Promise<Engine> {
    return new Engine(await instantiate(wasm));
  }

  /** The statement's rows, or `undefined` if it needed bytes that `pages` does not have yet. */
  attempt(pages: Pages, { sql, args = [] }: Statement): Row[] | undefined {
    const { mount } = this;
    mount.pages = pages;
    mount.missed = false;
    try {
      const [connection, prepared] = this.prepare(pages.id, sql);
      const rows = connection.run(prepared, args);
      return mount.missed ? undefined : rows;
    } catch (error) {
      if (mount.missed) return undefined;
      throw error;
    } finally {
      mount.pages = undefined;
    }
  }

  private prepare(id: string, sql: string): [Connection, Prepared] {
    const known = this.connections.get(id);
    const connection = known ?? this.connections.set(id, new Connection(this.sqlite));
    try {
      if (!known) connection.open();
      const prepared = connection.prepare(sql);
      if (this.mount.missed) throw new Error('The schema is not at hand');
      return [connection, prepared];
    } catch (error) {
      // A connection may keep a schema or statistics that it read only in part.
      this.connections.delete(id);
      throw error;
    }
  }
}
