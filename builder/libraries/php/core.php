<?php
// PHP's own interfaces, classes and functions, as far as they carry a repository's types. An interface here lists all
// of its members.

/**
 * Stands for every array.
 * @template V
 */
interface ArrayOf {}

/**
 * @template K
 * @template V
 */
interface Traversable {}

/**
 * @template K
 * @template V
 * @extends Traversable<K, V>
 */
interface Iterator extends Traversable {
    /** @return V */
    function current();
    /** @return K */
    function key();
    function next(): void;
    function rewind(): void;
    function valid(): bool;
}

/**
 * @template K
 * @template V
 * @extends Traversable<K, V>
 */
interface IteratorAggregate extends Traversable {
    /** @return Iterator<K, V> */
    function getIterator();
}

/**
 * @template K
 * @template V
 */
interface ArrayAccess {
    function offsetExists($offset): bool;
    /** @return V */
    function offsetGet($offset);
    function offsetSet($offset, $value): void;
    function offsetUnset($offset): void;
}

interface Countable { function count(): int; }
interface Stringable { function __toString(): string; }
interface JsonSerializable { function jsonSerialize(); }

interface UnitEnum {
    public string $name;
    /** @return static[] */
    static function cases();
}

interface BackedEnum extends UnitEnum {
    public string $value;
    static function from($value): static;
    static function tryFrom($value): static;
}

/**
 * @template K
 * @template V
 * @implements Iterator<K, V>
 */
class Generator implements Iterator {}

/**
 * @template K
 * @template V
 * @implements Iterator<K, V>
 * @implements ArrayAccess<K, V>
 */
class ArrayIterator implements Iterator, ArrayAccess {
    /** @param array<V> $array */
    function __construct($array = []) {}
}

/**
 * @template K
 * @template V
 * @implements IteratorAggregate<K, V>
 * @implements ArrayAccess<K, V>
 */
class ArrayObject implements IteratorAggregate, ArrayAccess {
    /** @param array<V> $array */
    function __construct($array = []) {}
    /** @return V[] */
    function getArrayCopy() {}
}

/**
 * @template V
 * @implements Iterator<int, V>
 * @implements ArrayAccess<int, V>
 */
class SplDoublyLinkedList implements Iterator, ArrayAccess {
    /** @return V */
    function pop() {}
    /** @return V */
    function shift() {}
    /** @return V */
    function top() {}
    /** @return V */
    function bottom() {}
}

/**
 * @template V
 * @extends SplDoublyLinkedList<V>
 */
class SplQueue extends SplDoublyLinkedList {
    /** @return V */
    function dequeue() {}
}

/**
 * @template V
 * @extends SplDoublyLinkedList<V>
 */
class SplStack extends SplDoublyLinkedList {}

/**
 * @template O
 * @template V
 * @implements Iterator<int, O>
 * @implements ArrayAccess<O, V>
 */
class SplObjectStorage implements Iterator, ArrayAccess {}

/**
 * @template K
 * @template V
 * @implements IteratorAggregate<K, V>
 * @implements ArrayAccess<K, V>
 */
class WeakMap implements IteratorAggregate, ArrayAccess {}

/**
 * @template T
 */
class WeakReference {
    /** @return T */
    function get() {}
}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function array_pop($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function array_shift($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function current($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function end($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function next($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function prev($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function reset($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function array_first($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V
 */
function array_last($array) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_values($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_reverse($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_slice($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_splice($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_unique($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_diff($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_diff_key($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_intersect($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @return V[]
 */
function array_intersect_key($array, ...$rest) {}

/**
 * @template V
 * @param V[] ...$arrays
 * @return V[]
 */
function array_merge(...$arrays) {}

/**
 * @template V
 * @param V[] ...$arrays
 * @return V[]
 */
function array_replace(...$arrays) {}

/**
 * @template V
 * @param V[] $array
 * @return V[][]
 */
function array_chunk($array, ...$rest) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(V): bool $callback
 * @return V[]
 */
function array_filter($array, $callback = null, $mode = 0) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(V): bool $callback
 * @return V
 */
function array_find($array, $callback) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(V): bool $callback
 * @return bool
 */
function array_any($array, $callback) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(V): bool $callback
 * @return bool
 */
function array_all($array, $callback) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(V): bool $callback
 * @return bool
 */
function array_walk($array, $callback) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(V, V): int $callback
 * @return bool
 */
function usort($array, $callback) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(V, V): int $callback
 * @return bool
 */
function uasort($array, $callback) {}

/**
 * @template V
 * @template R
 * @param callable(V): R $callback
 * @param V[] $array
 * @return R[]
 */
function array_map($callback, $array, ...$arrays) {}

/**
 * @template V
 * @param V[] $array
 * @param callable(mixed, V): mixed $callback
 */
function array_reduce($array, $callback, $initial = null) {}

/**
 * @template V
 * @param Traversable<mixed, V> $iterator
 * @return V[]
 */
function iterator_to_array($iterator, $preserve_keys = true) {}

/**
 * @template R
 * @param callable(): R $callback
 * @return R
 */
function call_user_func($callback, ...$args) {}
