package java.io; interface Serializable {} interface Closeable extends AutoCloseable { void close(); }
    interface Flushable { void flush(); } class IOException extends Exception {}
    @Partial class File implements Serializable, Comparable<File> { java.nio.file.Path toPath(); String getName(); String getPath();
      String getAbsolutePath(); File getParentFile(); }
    @Partial abstract class InputStream implements Closeable {} @Partial abstract class OutputStream implements Closeable, Flushable {}
    @Partial abstract class Reader implements Closeable {} @Partial abstract class Writer implements Appendable, Closeable, Flushable {}
    @Partial class ByteArrayInputStream extends InputStream {} @Partial class FileInputStream extends InputStream {}
    @Partial class BufferedInputStream extends InputStream {} @Partial class ByteArrayOutputStream extends OutputStream {}
    @Partial class FileOutputStream extends OutputStream {} @Partial class BufferedOutputStream extends OutputStream {}
    @Partial class StringReader extends Reader {} @Partial class InputStreamReader extends Reader {} @Partial class BufferedReader extends Reader {}
    @Partial class CharArrayReader extends Reader {}
    @Partial class StringWriter extends Writer {} @Partial class OutputStreamWriter extends Writer {} @Partial class BufferedWriter extends Writer {}
    @Partial class CharArrayWriter extends Writer {} @Partial class PrintWriter extends Writer {}
