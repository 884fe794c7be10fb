using System.Collections.Generic; using System.Threading; using System.Threading.Tasks;
namespace Ardalis.Specification { [Partial] interface ISpecification<T> {} [Partial] interface ISpecification<T, R> : ISpecification<T> {}
  [Partial] class Specification<T> : ISpecification<T> {} [Partial] class Specification<T, R> : Specification<T>, ISpecification<T, R> {}
  [Partial] interface IReadRepositoryBase<T> { Task<T> GetByIdAsync(params object[] a); Task<List<T>> ListAsync(CancellationToken token = default);
    Task<T> FirstOrDefaultAsync(ISpecification<T> s, object token = null); Task<R> FirstOrDefaultAsync<R>(ISpecification<T, R> s, object token = null);
    Task<List<T>> ListAsync(ISpecification<T> s, object token = null); Task<List<R>> ListAsync<R>(ISpecification<T, R> s, object token = null); }
  [Partial] interface IRepositoryBase<T> : IReadRepositoryBase<T> { Task<T> AddAsync(params object[] a); } }
