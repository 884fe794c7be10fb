using System.Linq;
namespace AutoMapper.QueryableExtensions { static class Extensions { static IQueryable<R> ProjectTo<R>(this object source, params object[] a); } }
