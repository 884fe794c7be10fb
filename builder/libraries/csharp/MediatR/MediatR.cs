namespace MediatR { interface IBaseRequest {} interface IRequest : IBaseRequest {} interface IRequest<out R> : IBaseRequest {} }
