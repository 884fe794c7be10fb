namespace Microsoft.AspNetCore.Identity.EntityFrameworkCore { using Microsoft.EntityFrameworkCore; [Partial] class IdentityDbContext : DbContext {}
  [Partial] class IdentityDbContext<U> : DbContext { DbSet<U> Users; } [Partial] class IdentityDbContext<U,R,K> : DbContext { DbSet<U> Users; }
  [Partial] class IdentityDbContext<U,R,K,A,B,C,D,E> : DbContext { DbSet<U> Users; } }
