package java.lang.reflect; interface Type { default String getTypeName() {} } @Partial interface AnnotatedElement {}
