// The type that every array is an instance of.
package java; final class Array<T> implements Cloneable, java.io.Serializable { int length; }
