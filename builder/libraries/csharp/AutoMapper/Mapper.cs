// AutoMapper: what a mapping gives, and the lambdas that configure one.
using System;
namespace AutoMapper {
  [Partial] interface IMapperBase { D Map<D>(object source); D Map<S, D>(S source); D Map<S, D>(S source, D destination); }
  [Partial] interface IMapper : IMapperBase {}
  [Partial] class Profile { IMappingExpression<S, D> CreateMap<S, D>(params object[] a); }
  [Partial] interface IMappingExpression<S, D> { IMappingExpression<D, S> ReverseMap();
    IMappingExpression<S, D> ForMember(Func<D, object> pick, Action<IMemberConfigurationExpression<S, D>> set);
    IMappingExpression<S, D> ForPath(Func<D, object> pick, Action<IMemberConfigurationExpression<S, D>> set);
    IMappingExpression<S, D> BeforeMap(Action<S, D> act); IMappingExpression<S, D> AfterMap(Action<S, D> act); }
  [Partial] interface IMemberConfigurationExpression<S, D> { void MapFrom(Func<S, object> pick); void MapFrom(Func<S, D, object> pick);
    void Condition(Func<S, bool> p); void PreCondition(Func<S, bool> p); } }
