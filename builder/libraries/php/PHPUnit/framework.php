<?php
// PHPUnit's mocks, which are instances of the class that they stand for.

namespace PHPUnit\Framework {
    use PHPUnit\Framework\MockObject\{MockBuilder, MockObject, Stub};

    class TestCase {
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&MockObject<T>
         */
        function createMock($type, ...$rest) {}
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&MockObject<T>
         */
        function createConfiguredMock($type, ...$rest) {}
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&MockObject<T>
         */
        function createPartialMock($type, ...$rest) {}
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&MockObject<T>
         */
        function getMockForAbstractClass($type, ...$rest) {}
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&Stub<T>
         */
        function createStub($type, ...$rest) {}
        /**
         * @template T
         * @param class-string<T> $type
         * @return T&Stub<T>
         */
        function createConfiguredStub($type, ...$rest) {}
        /**
         * @template T
         * @param class-string<T> $type
         * @return MockBuilder<T>
         */
        function getMockBuilder($type, ...$rest) {}
    }
}

namespace PHPUnit\Framework\MockObject {
    /** @template T */
    interface Stub {
        function method($name);
    }

    /**
     * @template T
     * @extends Stub<T>
     */
    interface MockObject extends Stub {
        /** @return Builder\InvocationMocker<T> */
        function expects($rule);
    }

    /** @template T */
    class MockBuilder {
        /** @return T&MockObject<T> */
        function getMock() {}
        /** @return T&MockObject<T> */
        function getMockForAbstractClass() {}
        function addMethods($methods): static {}
        function disableOriginalClone(): static {}
        function disableOriginalConstructor(): static {}
        function onlyMethods($methods): static {}
        function setConstructorArgs($arguments): static {}
        function setMethods($methods): static {}
        function setMockClassName($name): static {}
    }
}

namespace PHPUnit\Framework\MockObject\Builder {
    /** @template T */
    class InvocationMocker {}
}
