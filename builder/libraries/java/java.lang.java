// A type marked @Partial has more members than are listed. Every relation among the listed types is stated, in this
// file and those beside it, since overloads are ruled out by it.
package java.lang;
import java.util.*; import java.util.function.*; import java.util.stream.*; import java.io.*;
class Object { boolean equals(Object o); int hashCode(); String toString(); Class<?> getClass(); Object clone();
  void finalize(); void notify(); void notifyAll(); void wait(); }
interface Cloneable {} interface AutoCloseable { void close(); } interface Runnable { void run(); }
interface Comparable<T> { int compareTo(T o); }
interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> c) {} default Spliterator<T> spliterator() {} }
@Partial interface CharSequence { int length(); char charAt(int i); CharSequence subSequence(int a, int b); }
interface Appendable { Appendable append(CharSequence s); Appendable append(char c); Appendable append(CharSequence s, int a, int b); }
@Partial final class String implements CharSequence, Comparable<String>, Serializable {
  int length(); char charAt(int i); boolean isEmpty(); boolean isBlank(); boolean equals(Object o); int hashCode(); String toString();
  int compareTo(String s); int indexOf(Object... a); int lastIndexOf(Object... a); boolean contains(CharSequence s);
  boolean startsWith(Object... a); boolean endsWith(String s); boolean matches(String s); boolean equalsIgnoreCase(String s);
  String substring(int... a); String trim(); String strip(); String concat(String s); String repeat(int n); String intern();
  String toLowerCase(Object... a); String toUpperCase(Object... a); String replace(Object a, Object b);
  String replaceAll(String a, String b); String replaceFirst(String a, String b); String formatted(Object... a);
  String[] split(Object... a); char[] toCharArray(); byte[] getBytes(Object... a); Stream<String> lines();
  static String valueOf(Object... a); static String format(Object... a); static String join(Object... a); }
@Partial final class StringBuilder implements CharSequence, Appendable, Comparable<StringBuilder>, Serializable {
  StringBuilder append(Object o); StringBuilder append(CharSequence s); StringBuilder append(char c); StringBuilder insert(int i, Object o); int length();
  String toString(); }
@Partial final class StringBuffer implements CharSequence, Appendable, Comparable<StringBuffer>, Serializable { int length(); }
abstract class Number implements Serializable { int intValue(); long longValue(); float floatValue(); double doubleValue(); short shortValue();
  byte byteValue(); }
@Partial final class Integer extends Number implements Comparable<Integer> {
  static int MAX_VALUE, MIN_VALUE;
  static Class<Integer> TYPE; static Integer valueOf(Object... a); static int parseInt(Object... a); static int compare(int a, int b);
  String toString(Object... a); int intValue(); }
@Partial final class Long extends Number implements Comparable<Long> {
  static long MAX_VALUE, MIN_VALUE;
  static Class<Long> TYPE; static Long valueOf(Object... a); static long parseLong(Object... a); static int compare(long a, long b);
  String toString(Object... a); long longValue(); }
@Partial final class Short extends Number implements Comparable<Short> {
  static short MAX_VALUE, MIN_VALUE;
  static Class<Short> TYPE; static Short valueOf(Object... a); static short parseShort(Object... a); static int compare(short a, short b);
  String toString(Object... a); short shortValue(); }
@Partial final class Byte extends Number implements Comparable<Byte> {
  static byte MAX_VALUE, MIN_VALUE;
  static Class<Byte> TYPE; static Byte valueOf(Object... a); static byte parseByte(Object... a); static int compare(byte a, byte b);
  String toString(Object... a); byte byteValue(); }
@Partial final class Float extends Number implements Comparable<Float> {
  static float MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
  static Class<Float> TYPE; static Float valueOf(Object... a); static float parseFloat(Object... a); static int compare(float a, float b);
  String toString(Object... a); float floatValue(); }
@Partial final class Double extends Number implements Comparable<Double> {
  static double MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY;
  static Class<Double> TYPE; static Double valueOf(Object... a); static double parseDouble(Object... a); static int compare(double a, double b);
  String toString(Object... a); double doubleValue(); }
@Partial final class Boolean implements Comparable<Boolean>, Serializable { static Boolean TRUE, FALSE; static Class<Boolean> TYPE; boolean booleanValue();
  static Boolean valueOf(Object o); static boolean parseBoolean(String s); String toString(Object... a); }
@Partial final class Character implements Comparable<Character>, Serializable { static Class<Character> TYPE; static char MIN_VALUE, MAX_VALUE;
  char charValue(); static Character valueOf(char c); }
@Partial final class Class<T> implements java.lang.reflect.Type, java.lang.reflect.AnnotatedElement, Serializable {
  T cast(Object o); T newInstance(); T[] getEnumConstants(); String getName(); String getSimpleName(); String getCanonicalName(); Package getPackage();
  java.lang.reflect.Type getGenericSuperclass(); Class<?> getComponentType(); InputStream getResourceAsStream(String name); Class<?> getSuperclass();
  <A> A getAnnotation(Class<A> type); boolean isInstance(Object o); boolean isAssignableFrom(Class<?> type); }
abstract class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); int compareTo(E o); Class<E> getDeclaringClass();
  Object describeConstable(); static <T> T valueOf(Class<T> type, String name); }
abstract class Record {}
class Throwable implements Serializable { String getMessage(); String getLocalizedMessage(); Throwable getCause(); Throwable initCause(Throwable t);
  void printStackTrace(Object... to); Throwable fillInStackTrace(); StackTraceElement[] getStackTrace(); void setStackTrace(Object trace);
  void addSuppressed(Throwable t); Throwable[] getSuppressed(); }
class Error extends Throwable {} class AssertionError extends Error {} class Exception extends Throwable {} class RuntimeException extends Exception {}
class IllegalArgumentException extends RuntimeException {} class IllegalStateException extends RuntimeException {}
  class NullPointerException extends RuntimeException {} class UnsupportedOperationException extends RuntimeException {}
  class ClassCastException extends RuntimeException {} class IndexOutOfBoundsException extends RuntimeException {}
class NumberFormatException extends IllegalArgumentException {}
class ThreadLocal<T> { T get(); void set(T t); void remove(); T initialValue(); static <S> ThreadLocal<S> withInitial(Supplier<S> s); }
@Partial final class System { static PrintStream out, err; static long currentTimeMillis(); static long nanoTime(); static String getProperty(String... a); }
@Partial final class Math { static double PI, E; static int max(int a, int b); static int min(int a, int b); static int abs(int a);
  static long max(long a, long b); static long min(long a, long b); static long abs(long a); static float max(float a, float b);
  static float min(float a, float b); static float abs(float a); static double max(double a, double b); static double min(double a, double b);
  static double abs(double a); }
