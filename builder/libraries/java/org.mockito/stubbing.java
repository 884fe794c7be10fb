package org.mockito.stubbing; @Partial interface Stubber { <T> T when(T mock); }
