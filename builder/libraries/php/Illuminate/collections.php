<?php
// Laravel's collections, as far as they carry a repository's types.

namespace Illuminate\Support {
    /**
     * @template TKey
     * @template V
     * @implements \IteratorAggregate<TKey, V>
     * @implements \ArrayAccess<TKey, V>
     */
    class Collection implements \IteratorAggregate, \ArrayAccess {
        /**
         * @param callable(V): mixed $callback
         * @return static
         */
        function filter($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         * @return static
         */
        function reject($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         * @return static
         */
        function each($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         * @return static
         */
        function sortBy($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         * @return static
         */
        function sortByDesc($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         * @return static
         */
        function unique($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         * @return static
         */
        function keyBy($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         * @return V
         */
        function first($callback = null) {}
        /**
         * @param callable(V): mixed $callback
         * @return V
         */
        function last($callback = null) {}
        /**
         * @param callable(V): mixed $callback
         * @return V
         */
        function firstOrFail($callback = null) {}
        /**
         * @template R
         * @param callable(V): R $callback
         * @return Collection<TKey, R>
         */
        function map($callback) {}
        /**
         * @param callable(V): mixed $callback
         */
        function flatMap($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         */
        function mapWithKeys($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         */
        function groupBy($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         */
        function contains($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         */
        function every($callback = null, ...$rest) {}
        /**
         * @param callable(V): mixed $callback
         */
        function sum($callback = null, ...$rest) {}
        function values(...$rest): static {}
        function where(...$rest): static {}
        function whereIn(...$rest): static {}
        function whereNotIn(...$rest): static {}
        function whereNull(...$rest): static {}
        function whereNotNull(...$rest): static {}
        function take(...$rest): static {}
        function skip(...$rest): static {}
        function slice(...$rest): static {}
        function reverse(...$rest): static {}
        function shuffle(...$rest): static {}
        function sort(...$rest): static {}
        function only(...$rest): static {}
        function except(...$rest): static {}
        function diff(...$rest): static {}
        function load(...$rest): static {}
        /** @return V */
        function firstWhere(...$rest) {}
        /** @return V */
        function get(...$rest) {}
        /** @return V */
        function pop(...$rest) {}
        /** @return V */
        function shift(...$rest) {}
        /** @return V */
        function sole(...$rest) {}
        /** @return V[] */
        function all() {}
    }
}

namespace Illuminate\Database\Eloquent {
    /**
     * @template TKey
     * @template V
     * @extends \Illuminate\Support\Collection<TKey, V>
     */
    class Collection extends \Illuminate\Support\Collection {}
}
