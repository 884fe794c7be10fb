package java.util.concurrent.atomic; @Partial class AtomicReference<V> implements java.io.Serializable { V get();
  V getAndSet(V v); }@Partial class AtomicInteger extends Number { int get(); int incrementAndGet();
  int getAndIncrement(); }@Partial class AtomicLong extends Number { long get(); long incrementAndGet(); long getAndIncrement(); }
