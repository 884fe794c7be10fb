package com.google.common.base; @Partial final class Preconditions { static <T> T checkNotNull(T t, Object... message); }
