package retrofit2;
@Partial final class Retrofit { <T> T create(Class<T> service); Builder newBuilder();
  @Partial static final class Builder { Builder baseUrl(Object... a); Builder client(Object... a); Builder callFactory(Object... a);
  Builder addConverterFactory(Object... a); Builder addCallAdapterFactory(Object... a); Builder callbackExecutor(Object... a);
  Builder validateEagerly(Object... a); Retrofit build(); } }
@Partial interface Call<T> extends Cloneable { Response<T> execute(); void enqueue(Callback<T> callback); }
interface Callback<T> { void onResponse(Call<T> call, Response<T> response); void onFailure(Call<T> call, Throwable t); }
@Partial final class Response<T> { T body(); int code(); boolean isSuccessful(); }
