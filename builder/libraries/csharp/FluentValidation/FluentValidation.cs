// FluentValidation: the lambdas that are given the validated object or one of its values.
using System; using System.Collections.Generic; using System.Threading;
namespace FluentValidation {
  [Partial] interface IValidator<in T> {} [Partial] interface IRuleBuilder<T, out P> {}
  [Partial] interface IRuleBuilderInitial<T, out P> : IRuleBuilder<T, P> {} [Partial] interface IRuleBuilderOptions<T, out P> : IRuleBuilder<T, P> {}
  [Partial] class AbstractValidator<T> : IValidator<T> { IRuleBuilderInitial<T, P> RuleFor<P>(Func<T, P> pick);
    IRuleBuilderInitial<T, P> RuleForEach<P>(Func<T, IEnumerable<P>> pick);
    IConditionBuilder When(Func<T, bool> p, Action rules); IConditionBuilder Unless(Func<T, bool> p, Action rules); } [Partial] interface IConditionBuilder {}
  [Partial] static class DefaultValidatorExtensions { static IRuleBuilderOptions<T, P> Must<T, P>(this IRuleBuilder<T, P> r, Func<P, bool> p);
    static IRuleBuilderOptions<T, P> Must<T, P>(this IRuleBuilder<T, P> r, Func<T, P, bool> p);
    static IRuleBuilderOptions<T, P> MustAsync<T, P>(this IRuleBuilder<T, P> r, Func<P, CancellationToken, object> p);
    static IRuleBuilderOptions<T, P> MustAsync<T, P>(this IRuleBuilder<T, P> r, Func<T, P, CancellationToken, object> p);
    static IRuleBuilderOptions<T, P> NotNull<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> NotEmpty<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> Length<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> MinimumLength<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> MaximumLength<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> Matches<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> EmailAddress<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> Equal<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> NotEqual<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> GreaterThan<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> GreaterThanOrEqualTo<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> LessThan<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> LessThanOrEqualTo<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> InclusiveBetween<T, P>(this IRuleBuilder<T, P> r, params object[] a);
    static IRuleBuilderOptions<T, P> IsInEnum<T, P>(this IRuleBuilder<T, P> r, params object[] a); }
  [Partial] static class DefaultValidatorOptions {
    static IRuleBuilderOptions<T, P> When<T, P>(this IRuleBuilder<T, P> r, Func<T, bool> p, object applyTo = null);
    static IRuleBuilderOptions<T, P> Unless<T, P>(this IRuleBuilder<T, P> r, Func<T, bool> p, object applyTo = null);
    static IRuleBuilderOptions<T, P> WithMessage<T, P>(this IRuleBuilder<T, P> r, Func<T, string> message);
    static IRuleBuilderOptions<T, P> WithMessage<T, P>(this IRuleBuilder<T, P> r, string text);
    static IRuleBuilderOptions<T, P> WithErrorCode<T, P>(this IRuleBuilder<T, P> r, string text);
    static IRuleBuilderOptions<T, P> WithName<T, P>(this IRuleBuilder<T, P> r, string text); } }
