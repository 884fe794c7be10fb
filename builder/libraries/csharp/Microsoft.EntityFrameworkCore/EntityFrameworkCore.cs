// Entity Framework Core: the sets and queries that hand an application's entities back, and the builders of its model.
using System; using System.Collections.Generic; using System.Linq; using System.Threading; using System.Threading.Tasks;
using Microsoft.EntityFrameworkCore.Metadata.Builders; using Microsoft.EntityFrameworkCore.Migrations.Operations.Builders;
namespace Microsoft.EntityFrameworkCore.ChangeTracking { [Partial] class EntityEntry { object Entity; }
  [Partial] class EntityEntry<T> : EntityEntry { T Entity; PropertyEntry Property<P>(Func<T, P> pick);
    ReferenceEntry<T, P> Reference<P>(Func<T, P> pick); CollectionEntry<T, P> Collection<P>(Func<T, IEnumerable<P>> pick); }
  [Partial] class PropertyEntry {} [Partial] class ReferenceEntry<T, P> { IQueryable<P> Query(); } [Partial] class CollectionEntry<T, P> { IQueryable<P> Query(); }
  [Partial] class ChangeTracker { IEnumerable<EntityEntry> Entries(); IEnumerable<EntityEntry<T>> Entries<T>(); } }
namespace Microsoft.EntityFrameworkCore.Query { interface IIncludableQueryable<out T, out P> : IQueryable<T> {}
  [Partial] class UpdateSettersBuilder<T> { UpdateSettersBuilder<T> SetProperty<P>(Func<T, P> pick, Func<T, object> value);
    UpdateSettersBuilder<T> SetProperty<P>(Func<T, P> pick, object value); } }
namespace Microsoft.EntityFrameworkCore.Infrastructure { [Partial] class DatabaseFacade {} }
namespace Microsoft.EntityFrameworkCore {
  [Partial] class DbContext : IDisposable, IAsyncDisposable { ChangeTracking.ChangeTracker ChangeTracker; Infrastructure.DatabaseFacade Database;
  DbSet<T> Set<T>(params object[] a); T Find<T>(params object[] keys); ValueTask<T> FindAsync<T>(params object[] keys);
    ChangeTracking.EntityEntry<T> Entry<T>(T entity); ChangeTracking.EntityEntry<T> Add<T>(T entity);
    ChangeTracking.EntityEntry<T> Attach<T>(T entity); ChangeTracking.EntityEntry<T> Update<T>(T entity);
    ChangeTracking.EntityEntry<T> Remove<T>(T entity); }
  [Partial] class DbSet<T> : IQueryable<T> { T Find(params object[] keys); ValueTask<T> FindAsync(params object[] keys);
  ValueTask<ChangeTracking.EntityEntry<T>> AddAsync(params object[] a);
  ChangeTracking.EntityEntry<T> Add(params object[] a); ChangeTracking.EntityEntry<T> Update(params object[] a);
  ChangeTracking.EntityEntry<T> Attach(params object[] a); ChangeTracking.EntityEntry<T> Remove(params object[] a); }
  static class RelationalQueryableExtensions { static IQueryable<T> AsSplitQuery<T>(this IQueryable<T> s);
  static IQueryable<T> AsSingleQuery<T>(this IQueryable<T> s);
    static IQueryable<T> FromSql<T>(this DbSet<T> s, params object[] a); static IQueryable<T> FromSqlRaw<T>(this DbSet<T> s, params object[] a);
    static IQueryable<T> FromSqlInterpolated<T>(this DbSet<T> s, params object[] a); }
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
    static Task<bool> AllAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<long> LongCountAsync<T>(this IQueryable<T> s, Func<T, bool> p, object token = null);
    static Task<R> SumAsync<T, R>(this IQueryable<T> s, Func<T, R> f, object token = null);
    static Task<R> MinAsync<T, R>(this IQueryable<T> s, Func<T, R> f, object token = null);
    static Task<R> MaxAsync<T, R>(this IQueryable<T> s, Func<T, R> f, object token = null);
    static Task<Dictionary<K, T>> ToDictionaryAsync<T, K>(this IQueryable<T> s, Func<T, K> key, CancellationToken token = default);
    static Task<Dictionary<K, V>> ToDictionaryAsync<T, K, V>(this IQueryable<T> s, Func<T, K> key, Func<T, V> value, CancellationToken token = default);
    static Task<HashSet<T>> ToHashSetAsync<T>(this IQueryable<T> s, params object[] a); static IAsyncEnumerable<T> AsAsyncEnumerable<T>(this IQueryable<T> s);
    static Task ForEachAsync<T>(this IQueryable<T> s, Action<T> act, object token = null);
    static int ExecuteUpdate<T>(this IQueryable<T> s, Action<Query.UpdateSettersBuilder<T>> set);
    static Task<int> ExecuteUpdateAsync<T>(this IQueryable<T> s, Action<Query.UpdateSettersBuilder<T>> set, object token = null);
    static IQueryable<T> IgnoreAutoIncludes<T>(this IQueryable<T> s);
    static IQueryable<T> AsNoTrackingWithIdentityResolution<T>(this IQueryable<T> s);
    static Query.IIncludableQueryable<T, P> Include<T, P>(this IQueryable<T> s, Func<T, P> f);
    static Query.IIncludableQueryable<T, P> ThenInclude<T, Q, P>(this Query.IIncludableQueryable<T, IEnumerable<Q>> s, Func<Q, P> f);
    static Query.IIncludableQueryable<T, P> ThenInclude<T, Q, P>(this Query.IIncludableQueryable<T, Q> s, Func<Q, P> f);
    static IQueryable<T> Include<T>(this IQueryable<T> s, string path);
    static Task<double> AverageAsync<T>(this IQueryable<T> s, Func<T, object> f, object token = null);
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
  [Partial] class EntityTypeBuilder<T> : EntityTypeBuilder { PropertyBuilder<P> Property<P>(Func<T, P> pick);
    KeyBuilder HasKey(Func<T, object> pick); KeyBuilder HasAlternateKey(Func<T, object> pick); IndexBuilder HasIndex(Func<T, object> pick, string name = null);
    EntityTypeBuilder<T> Ignore(Func<T, object> pick); EntityTypeBuilder<T> HasQueryFilter(Func<T, bool> p); NavigationBuilder Navigation(Func<T, object> pick);
    EntityTypeBuilder<T> ToTable(params object[] a); ReferenceNavigationBuilder<T, R> HasOne<R>(Func<T, R> pick = null);
    CollectionNavigationBuilder<T, R> HasMany<R>(Func<T, IEnumerable<R>> pick = null);
    OwnedNavigationBuilder<T, R> OwnsOne<R>(Func<T, R> pick); EntityTypeBuilder<T> OwnsOne<R>(Func<T, R> pick, Action<OwnedNavigationBuilder<T, R>> build);
    OwnedNavigationBuilder<T, R> OwnsMany<R>(Func<T, IEnumerable<R>> pick);
    EntityTypeBuilder<T> OwnsMany<R>(Func<T, IEnumerable<R>> pick, Action<OwnedNavigationBuilder<T, R>> build); }
  [Partial] class OwnedNavigationBuilder<T, R> : OwnedNavigationBuilder { PropertyBuilder<P> Property<P>(Func<R, P> pick);
    KeyBuilder HasKey(Func<R, object> pick); IndexBuilder HasIndex(Func<R, object> pick); OwnedNavigationBuilder<T, R> Ignore(Func<R, object> pick); }
  [Partial] class ReferenceNavigationBuilder<T, R> : ReferenceNavigationBuilder { ReferenceCollectionBuilder<R, T> WithMany(Func<R, object> pick = null);
    ReferenceReferenceBuilder<T, R> WithOne(Func<R, object> pick = null); }
  [Partial] class CollectionNavigationBuilder<T, R> : CollectionNavigationBuilder { ReferenceCollectionBuilder<T, R> WithOne(Func<R, object> pick = null);
    CollectionCollectionBuilder WithMany(Func<R, object> pick = null); } [Partial] class CollectionCollectionBuilder {}
  [Partial] class ReferenceCollectionBuilder<P, D> : ReferenceCollectionBuilder { ReferenceCollectionBuilder<P, D> HasForeignKey(Func<D, object> pick);
    ReferenceCollectionBuilder<P, D> HasPrincipalKey(Func<P, object> pick);
    ReferenceCollectionBuilder<P, D> OnDelete(params object[] a); ReferenceCollectionBuilder<P, D> IsRequired(params object[] a); }
  [Partial] class ReferenceReferenceBuilder<T, R> : ReferenceReferenceBuilder {
    ReferenceReferenceBuilder<T, R> HasForeignKey<E>(Func<E, object> pick); ReferenceReferenceBuilder<T, R> HasPrincipalKey<E>(Func<E, object> pick); }
  [Partial] class OwnedNavigationBuilder { PropertyBuilder Property(params object[] a); KeyBuilder HasKey(params object[] a);
  KeyBuilder HasAlternateKey(params object[] a); IndexBuilder HasIndex(params object[] a);
  ReferenceNavigationBuilder HasOne(params object[] a); NavigationBuilder Navigation(params object[] a); OwnershipBuilder WithOwner(params object[] a); }
  [Partial] class PropertyBuilder { PropertyBuilder HasColumnType(params object[] a); PropertyBuilder HasColumnName(params object[] a);
  PropertyBuilder IsRequired(params object[] a); PropertyBuilder HasMaxLength(params object[] a); PropertyBuilder HasPrecision(params object[] a);
  PropertyBuilder HasDefaultValue(params object[] a); PropertyBuilder HasDefaultValueSql(params object[] a); PropertyBuilder HasAnnotation(params object[] a);
  PropertyBuilder HasComment(params object[] a); PropertyBuilder IsUnicode(params object[] a); PropertyBuilder IsConcurrencyToken(params object[] a);
  PropertyBuilder ValueGeneratedOnAdd(params object[] a); PropertyBuilder ValueGeneratedNever(params object[] a);
  PropertyBuilder ValueGeneratedOnAddOrUpdate(params object[] a); }
  [Partial] class PropertyBuilder<P> : PropertyBuilder { PropertyBuilder<P> HasConversion<V>(Func<P, V> to, Func<V, P> from, object comparer = null);
  PropertyBuilder<P> HasConversion(params object[] a); PropertyBuilder<P> HasColumnType(params object[] a);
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
namespace Microsoft.EntityFrameworkCore.Migrations.Operations.Builders { [Partial] class ColumnsBuilder {}
  [Partial] class CreateTableBuilder<C> { object PrimaryKey(string name, Func<C, object> columns); object UniqueConstraint(string name, Func<C, object> columns);
    object ForeignKey(string name, Func<C, object> column, string principalTable, string principalColumn = null, string principalSchema = null,
      object onUpdate = null, object onDelete = null); } }
