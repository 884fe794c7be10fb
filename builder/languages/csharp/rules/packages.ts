// Common packages that hand an application's own types back to it, from a repository, a mapper, a mediator or a mock.
import { each } from '../../../syntax/stubs.ts';

const bySpecification = (name: string, result: (item: string) => string): string =>
  `Task<${result('T')}> ${name}(ISpecification<T> s, object token = null); Task<${result('R')}> ${name}<R>(ISpecification<T, R> s, object token = null);`;

export const packages = `using System; using System.Linq; using System.Collections.Generic; using System.Threading; using System.Threading.Tasks;
namespace Ardalis.Specification { [Partial] interface ISpecification<T> {} [Partial] interface ISpecification<T, R> : ISpecification<T> {}
  [Partial] class Specification<T> : ISpecification<T> {} [Partial] class Specification<T, R> : Specification<T>, ISpecification<T, R> {}
  [Partial] interface IReadRepositoryBase<T> { Task<T> GetByIdAsync(params object[] a); Task<List<T>> ListAsync(CancellationToken token = default);
    ${bySpecification('FirstOrDefaultAsync', (item) => item)} ${bySpecification('ListAsync', (item) => `List<${item}>`)} }
  [Partial] interface IRepositoryBase<T> : IReadRepositoryBase<T> { Task<T> AddAsync(params object[] a); } }
namespace AutoMapper.QueryableExtensions { static class Extensions { static IQueryable<R> ProjectTo<R>(this object source, params object[] a); } }
namespace MediatR { interface IBaseRequest {} interface IRequest : IBaseRequest {} interface IRequest<out R> : IBaseRequest {} }
namespace Moq { [Partial] class Mock<T> { T Object; ${each('Setup Verify', (name) => `object ${name}(Action<T> call, object times = null, object message = null); object ${name}<R>(Func<T, R> call);`)} } }
namespace NSubstitute { [Partial] static class Substitute { ${each('For ForPartsOf', (name) => `static T ${name}<T>(params object[] a);`)} }
  [Partial] static class Arg { static T Any<T>(); }
  static class SubstituteExtensions { ${each('Received DidNotReceive ReceivedWithAnyArgs DidNotReceiveWithAnyArgs', (name) => `static T ${name}<T>(this T substitute, params object[] a);`)} } }
namespace Xunit { [Partial] class Assert { ${each('IsType IsAssignableFrom', (name) => `static T ${name}<T>(object o, bool exactly = true);`)} } }`;
