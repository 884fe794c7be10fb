using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
namespace MediatR {
  interface IBaseRequest {} interface IRequest : IBaseRequest {} interface IRequest<out R> : IBaseRequest {}
  interface IStreamRequest<out R> {} interface INotification {}
  interface IRequestHandler<in T> { Task Handle(T request, CancellationToken cancellationToken); }
  interface IRequestHandler<in T, R> { Task<R> Handle(T request, CancellationToken cancellationToken); }
  interface IStreamRequestHandler<in T, out R> { IAsyncEnumerable<R> Handle(T request, CancellationToken cancellationToken); }
  interface INotificationHandler<in T> { Task Handle(T notification, CancellationToken cancellationToken); }
  [Partial] class NotificationHandler<T> : INotificationHandler<T> {}
  [Partial] interface ISender {
    Task<R> Send<R>(IRequest<R> request, CancellationToken cancellationToken = default);
    Task Send(IRequest request, CancellationToken cancellationToken = default);
    Task<object> Send(object request, CancellationToken cancellationToken = default);
    IAsyncEnumerable<R> CreateStream<R>(IStreamRequest<R> request, CancellationToken cancellationToken = default); }
  [Partial] interface IPublisher { Task Publish(object notification, CancellationToken cancellationToken = default); }
  [Partial] interface IMediator : ISender, IPublisher {}
}
