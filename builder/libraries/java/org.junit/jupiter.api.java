package org.junit.jupiter.api; @Partial class Assertions {
    static <T> T assertThrows(Class<T> type, Object... a); static <T> T assertThrowsExactly(Class<T> type, Object... a);
    static <T> T assertInstanceOf(Class<T> type, Object... a); }
