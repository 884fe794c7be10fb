package java.nio.file; @Partial interface Path extends Comparable<Path>, Iterable<Path> { Path resolve(Object other);
      Path getParent(); java.io.File toFile(); static Path of(Object... parts) {} }
    @Partial final class Paths { static Path get(Object... parts); }
