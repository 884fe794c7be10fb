package reactor.util.function;
@Partial class Tuple2<A, B> implements Iterable<Object>, java.io.Serializable { A getT1(); B getT2(); }
