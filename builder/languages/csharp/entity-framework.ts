// Entity Framework's builders. Its migrations and model configurations are long chains of their calls.
import { each } from '../stubs.ts';
import { giving } from './stubs.ts';

const ENTITY = 'ToTable ToView HasBaseType HasAnnotation HasQueryFilter Ignore';
const PROPERTY = `HasColumnType HasColumnName IsRequired HasMaxLength HasPrecision HasDefaultValue HasDefaultValueSql HasAnnotation
  HasComment IsUnicode IsConcurrencyToken ValueGeneratedOnAdd ValueGeneratedNever ValueGeneratedOnAddOrUpdate`;
const OWNED = `${giving('PropertyBuilder', 'Property')} ${giving('KeyBuilder', 'HasKey HasAlternateKey')} ${giving('IndexBuilder', 'HasIndex')}
  ${giving('ReferenceNavigationBuilder', 'HasOne')} ${giving('NavigationBuilder', 'Navigation')}`;

export const entityFramework = `using System; using Microsoft.EntityFrameworkCore.Metadata.Builders; using Microsoft.EntityFrameworkCore.Migrations.Operations.Builders;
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
