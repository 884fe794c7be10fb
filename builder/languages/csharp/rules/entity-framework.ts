// Entity Framework's contexts, queries and builders. Its migrations and model configurations are long chains of their calls.
import { each } from '../../../syntax/stubs.ts';
import { giving, over, PICKS } from './stubs.ts';

const ENTITY = 'ToTable ToView HasBaseType HasAnnotation HasQueryFilter Ignore';
const PROPERTY = `HasColumnType HasColumnName IsRequired HasMaxLength HasPrecision HasDefaultValue HasDefaultValueSql HasAnnotation
  HasComment IsUnicode IsConcurrencyToken ValueGeneratedOnAdd ValueGeneratedNever ValueGeneratedOnAddOrUpdate`;
const OWNED = `${giving('PropertyBuilder', 'Property')} ${giving('KeyBuilder', 'HasKey HasAlternateKey')} ${giving('IndexBuilder', 'HasIndex')}
  ${giving('ReferenceNavigationBuilder', 'HasOne')} ${giving('NavigationBuilder', 'Navigation')}`;

const query = (result: string, name: string, params: string): string =>
  over(result, `${name}<T>`, params, 'IQueryable');

const contexts = `namespace Microsoft.EntityFrameworkCore.ChangeTracking { [Partial] class EntityEntry { object Entity; } [Partial] class EntityEntry<T> : EntityEntry { T Entity; }
  [Partial] class ChangeTracker { IEnumerable<EntityEntry> Entries(); IEnumerable<EntityEntry<T>> Entries<T>(); } }
namespace Microsoft.AspNetCore.Identity.EntityFrameworkCore { using Microsoft.EntityFrameworkCore; [Partial] class IdentityDbContext : DbContext {}
  ${each('U U,R,K U,R,K,A,B,C,D,E', (types) => `[Partial] class IdentityDbContext<${types}> : DbContext { DbSet<U> Users; }`)} }
namespace Microsoft.EntityFrameworkCore.Infrastructure { [Partial] class DatabaseFacade {} }
namespace Microsoft.EntityFrameworkCore {
  [Partial] class DbContext : IDisposable, IAsyncDisposable { ChangeTracking.ChangeTracker ChangeTracker; Infrastructure.DatabaseFacade Database; DbSet<T> Set<T>(params object[] a); }
  [Partial] class DbSet<T> : IQueryable<T> { T Find(params object[] keys); ValueTask<T> FindAsync(params object[] keys); ${giving('ChangeTracking.EntityEntry<T>', 'Add Update Attach Remove')} }
  static class RelationalQueryableExtensions { ${each('AsSplitQuery AsSingleQuery', (name) => query('IQueryable<T>', name, ''))} }
  static class EntityFrameworkQueryableExtensions { ${query('Task<List<T>>', 'ToListAsync', 'params object[] a')} ${query('Task<T[]>', 'ToArrayAsync', 'params object[] a')}
    ${each(PICKS, (name) => `${query('Task<T>', `${name}Async`, 'Func<T, bool> p, object token = null')} ${query('Task<T>', `${name}Async`, 'CancellationToken token = default')}`)}
    ${query('Task<bool>', 'AnyAsync', 'Func<T, bool> p, object token = null')} ${query('Task<int>', 'CountAsync', 'Func<T, bool> p, object token = null')}
    ${query('IQueryable<T>', 'Include', 'Func<T, object> f')}
    ${each('Include ThenInclude AsNoTracking AsTracking IgnoreQueryFilters TagWith', (name) => query('IQueryable<T>', name, 'params object[] a'))} } }`;

export const entityFramework = `using System; using System.Collections.Generic; using System.Linq; using System.Threading; using System.Threading.Tasks;
using Microsoft.EntityFrameworkCore.Metadata.Builders; using Microsoft.EntityFrameworkCore.Migrations.Operations.Builders;
${contexts}
namespace Microsoft.EntityFrameworkCore {
  [Partial] class ModelBuilder { EntityTypeBuilder<T> Entity<T>(); ModelBuilder Entity<T>(Action<EntityTypeBuilder<T>> build);
    EntityTypeBuilder Entity(string name); ModelBuilder Entity(string name, Action<EntityTypeBuilder> build);
    ${giving('ModelBuilder', 'HasAnnotation HasDefaultSchema')} ${giving('SequenceBuilder', 'HasSequence')} } }
namespace Microsoft.EntityFrameworkCore.Metadata.Builders {
  [Partial] class EntityTypeBuilder { ${OWNED} ${giving('EntityTypeBuilder', ENTITY)} ${giving('CollectionNavigationBuilder', 'HasMany')}
    ${each('OwnsOne OwnsMany', (name) => `EntityTypeBuilder ${name}(string type, string name, Action<OwnedNavigationBuilder> build);`)} }
  [Partial] class EntityTypeBuilder<T> : EntityTypeBuilder { PropertyBuilder<P> Property<P>(Func<T, P> pick); }
  [Partial] class OwnedNavigationBuilder { ${OWNED} ${giving('OwnershipBuilder', 'WithOwner')} }
  [Partial] class PropertyBuilder { ${giving('PropertyBuilder', PROPERTY)} }
  [Partial] class PropertyBuilder<P> : PropertyBuilder { ${giving('PropertyBuilder<P>', PROPERTY)} }
  [Partial] class IndexBuilder { ${giving('IndexBuilder', 'IsUnique HasDatabaseName HasFilter')} }
  [Partial] class ReferenceNavigationBuilder { ${giving('ReferenceCollectionBuilder', 'WithMany')} ${giving('ReferenceReferenceBuilder', 'WithOne')} }
  [Partial] class CollectionNavigationBuilder { ${giving('ReferenceCollectionBuilder', 'WithOne')} }
  ${each('ReferenceCollectionBuilder ReferenceReferenceBuilder', (name) => `[Partial] class ${name} { ${giving(name, 'HasForeignKey HasPrincipalKey HasConstraintName OnDelete IsRequired')} }`)}
  ${each('Key Navigation Ownership Sequence', (name) => `[Partial] class ${name}Builder {}`)} }
namespace Microsoft.EntityFrameworkCore.Migrations {
  [Partial] class MigrationBuilder { CreateTableBuilder<C> CreateTable<C>(string name, Func<ColumnsBuilder, C> columns, string schema = null,
    Action<CreateTableBuilder<C>> constraints = null, string comment = null); } }
namespace Microsoft.EntityFrameworkCore.Migrations.Operations.Builders { [Partial] class ColumnsBuilder {} [Partial] class CreateTableBuilder<C> {} }`;
