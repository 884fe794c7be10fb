<?php
// Mockery's mocks. Its one class has no namespace for a file to import, so this stub always loads.

namespace {
    class Mockery {
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&Mockery\MockInterface<T>
         */
        static function mock($type, ...$rest) {}
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&Mockery\MockInterface<T>
         */
        static function spy($type, ...$rest) {}
    }
}

namespace Mockery {
    /** @template T */
    interface MockInterface {
        /** @return T&MockInterface<T> */
        function makePartial();
        /** @return T&MockInterface<T> */
        function shouldIgnoreMissing();
    }
}
