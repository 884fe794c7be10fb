package reactor.test;
import java.util.function.*; import org.reactivestreams.Publisher;
@Partial interface StepVerifier { static <T> Step<T> create(Publisher<T> publisher);
  @Partial interface Step<T> { Step<T> assertNext(Consumer<T> c); Step<T> consumeNextWith(Consumer<T> c); Step<T> expectNextMatches(Predicate<T> p);
  Step<T> expectNext(Object... a); Step<T> expectNextCount(Object... a); } }
