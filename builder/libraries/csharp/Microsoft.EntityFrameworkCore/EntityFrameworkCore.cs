// Entity Framework Core: the sets and queries that hand an application's entities back, and the builders of its model.
using System; using System.Collections.Generic; using System.Linq; using System.Threading; using System.Threading.Tasks;
using Microsoft.EntityFrameworkCore.Metadata.Builders; using Microsoft.EntityFrameworkCore.Migrations.Operations.Builders;
namespace Microsoft.EntityFrameworkCore.ChangeTracking { [Partial] class EntityEntry { object Entity; }
  [Partial] class EntityEntry<T> : EntityEntry { T Entity; }
  [Partial] class ChangeTracker { IEnumerable<EntityEntry> Entries(); IEnumerable<EntityEntry<T>> Entries<T>(); } }
namespace Microsoft.EntityFrameworkCore.Infrastructure { [Partial] class DatabaseFacade {} }
namespace Microsoft.EntityFrameworkCore {
  [Partial] class DbContext : IDisposable, IAsyncDisposable { ChangeTracking.ChangeTracker ChangeTracker; Infrastructure.DatabaseFacade Database;
  DbSet<T> Set<T>(params object[] a); }
  [Partial] class DbSet<T> : IQueryable<T> { T Find(params object[] keys); ValueTask<T> FindAsync(params object[] keys);
  ChangeTracking.EntityEntry<T> Add(params object[] a); ChangeTracking.EntityEntry<T> Update(params object[] a);
  ChangeTracking.EntityEntry<T> Attach(params object[] a); ChangeTracking.EntityEntry<T> Remove(params object[] a); }
  static class RelationalQueryableExtensions { static IQueryable<T> AsSplitQuery<T>(this IQueryable<T> s);
  static IQueryable<T> AsSingleQuery<T>(this IQueryable<T> s); }
  static class EntityFrameworkQueryableExtensions { static Task<List<T>> ToListAsync<T>(this IQueryable<T> s, params object[] a);
  static Task<T[]> ToArrayAsync<T>(this IQueryable<T> s, params object[] a);
    static Task<T> FirstAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<T> FirstAsync<T>(this IQueryable<T> s, CancellationToken token = default);
    static Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<T> FirstOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken token = default);
    static Task<T> SingleAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<T> SingleAsync<T>(this IQueryable<T> s, CancellationToken token = default);
    static Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<T> SingleOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken token = default);
    static Task<T> LastAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<T> LastAsync<T>(this IQueryable<T> s, CancellationToken token = default);
    static Task<T> LastOrDefaultAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<T> LastOrDefaultAsync<T>(this IQueryable<T> s, CancellationToken token = default);
    static Task<bool> AnyAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<int> CountAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static IQueryable<T> Include<T>(this IQueryable<T> s, Func<T, object> f);
    static IQueryable<T> Include<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> ThenInclude<T>(this IQueryable<T> s, params object[] a);
    static IQueryable<T> AsNoTracking<T>(this IQueryable<T> s, params object[] a); static IQueryable<T> AsTracking<T>(this IQueryable<T> s, params object[] a);
    static IQueryable<T> IgnoreQueryFilters<T>(this IQueryable<T> s, params object[] a);
    static IQueryable<T> TagWith<T>(this IQueryable<T> s, params object[] a); } }
namespace Microsoft.EntityFrameworkCore {
  [Partial] class ModelBuilder { EntityTypeBuilder<T> Entity<T>(); ModelBuilder Entity<T>(Action<EntityTypeBuilder<T>> build);
    EntityTypeBuilder Entity(string name); ModelBuilder Entity(string name, Action<EntityTypeBuilder> build);
    ModelBuilder HasAnnotation(params object[] a); ModelBuilder HasDefaultSchema(params object[] a); SequenceBuilder HasSequence(params object[] a); } }
namespace Microsoft.EntityFrameworkCore.Metadata.Builders {
  [Partial] class EntityTypeBuilder { PropertyBuilder Property(params object[] a); KeyBuilder HasKey(params object[] a);
  KeyBuilder HasAlternateKey(params object[] a); IndexBuilder HasIndex(params object[] a);
  ReferenceNavigationBuilder HasOne(params object[] a); NavigationBuilder Navigation(params object[] a); EntityTypeBuilder ToTable(params object[] a);
  EntityTypeBuilder ToView(params object[] a); EntityTypeBuilder HasBaseType(params object[] a); EntityTypeBuilder HasAnnotation(params object[] a);
  EntityTypeBuilder HasQueryFilter(params object[] a); EntityTypeBuilder Ignore(params object[] a); CollectionNavigationBuilder HasMany(params object[] a);
    EntityTypeBuilder OwnsOne(string type, string name, Action<OwnedNavigationBuilder> build);
    EntityTypeBuilder OwnsMany(string type, string name, Action<OwnedNavigationBuilder> build); }
  [Partial] class EntityTypeBuilder<T> : EntityTypeBuilder { PropertyBuilder<P> Property<P>(Func<T, P> pick); }
  [Partial] class OwnedNavigationBuilder { PropertyBuilder Property(params object[] a); KeyBuilder HasKey(params object[] a);
  KeyBuilder HasAlternateKey(params object[] a); IndexBuilder HasIndex(params object[] a);
  ReferenceNavigationBuilder HasOne(params object[] a); NavigationBuilder Navigation(params object[] a); OwnershipBuilder WithOwner(params object[] a); }
  [Partial] class PropertyBuilder { PropertyBuilder HasColumnType(params object[] a); PropertyBuilder HasColumnName(params object[] a);
  PropertyBuilder IsRequired(params object[] a); PropertyBuilder HasMaxLength(params object[] a); PropertyBuilder HasPrecision(params object[] a);
  PropertyBuilder HasDefaultValue(params object[] a); PropertyBuilder HasDefaultValueSql(params object[] a); PropertyBuilder HasAnnotation(params object[] a);
  PropertyBuilder HasComment(params object[] a); PropertyBuilder IsUnicode(params object[] a); PropertyBuilder IsConcurrencyToken(params object[] a);
  PropertyBuilder ValueGeneratedOnAdd(params object[] a); PropertyBuilder ValueGeneratedNever(params object[] a);
  PropertyBuilder ValueGeneratedOnAddOrUpdate(params object[] a); }
  [Partial] class PropertyBuilder<P> : PropertyBuilder { PropertyBuilder<P> HasColumnType(params object[] a);
  PropertyBuilder<P> HasColumnName(params object[] a); PropertyBuilder<P> IsRequired(params object[] a); PropertyBuilder<P> HasMaxLength(params object[] a);
  PropertyBuilder<P> HasPrecision(params object[] a); PropertyBuilder<P> HasDefaultValue(params object[] a);
  PropertyBuilder<P> HasDefaultValueSql(params object[] a); PropertyBuilder<P> HasAnnotation(params object[] a);
  PropertyBuilder<P> HasComment(params object[] a); PropertyBuilder<P> IsUnicode(params object[] a); PropertyBuilder<P> IsConcurrencyToken(params object[] a);
  PropertyBuilder<P> ValueGeneratedOnAdd(params object[] a); PropertyBuilder<P> ValueGeneratedNever(params object[] a);
  PropertyBuilder<P> ValueGeneratedOnAddOrUpdate(params object[] a); }
  [Partial] class IndexBuilder { IndexBuilder IsUnique(params object[] a); IndexBuilder HasDatabaseName(params object[] a);
  IndexBuilder HasFilter(params object[] a); }
  [Partial] class ReferenceNavigationBuilder { ReferenceCollectionBuilder WithMany(params object[] a); ReferenceReferenceBuilder WithOne(params object[] a); }
  [Partial] class CollectionNavigationBuilder { ReferenceCollectionBuilder WithOne(params object[] a); }
  [Partial] class ReferenceCollectionBuilder { ReferenceCollectionBuilder HasForeignKey(params object[] a);
  ReferenceCollectionBuilder HasPrincipalKey(params object[] a); ReferenceCollectionBuilder HasConstraintName(params object[] a);
  ReferenceCollectionBuilder OnDelete(params object[] a); ReferenceCollectionBuilder IsRequired(params object[] a); }
  [Partial] class ReferenceReferenceBuilder { ReferenceReferenceBuilder HasForeignKey(params object[] a);
  ReferenceReferenceBuilder HasPrincipalKey(params object[] a); ReferenceReferenceBuilder HasConstraintName(params object[] a);
  ReferenceReferenceBuilder OnDelete(params object[] a); ReferenceReferenceBuilder IsRequired(params object[] a); }
  [Partial] class KeyBuilder {} [Partial] class NavigationBuilder {} [Partial] class OwnershipBuilder {} [Partial] class SequenceBuilder {} }
namespace Microsoft.EntityFrameworkCore.Migrations {
  [Partial] class MigrationBuilder { CreateTableBuilder<C> CreateTable<C>(string name, Func<ColumnsBuilder, C> columns, string schema = null,
    Action<CreateTableBuilder<C>> constraints = null, string comment = null); } }
namespace Microsoft.EntityFrameworkCore.Migrations.Operations.Builders { [Partial] class ColumnsBuilder {} [Partial] class CreateTableBuilder<C> {} }
