package java.math; @Partial class BigInteger extends Number implements Comparable<BigInteger> { static BigInteger ZERO, ONE, TEN;
      static BigInteger valueOf(Object... a); BigInteger add(Object... a); BigInteger subtract(Object... a); BigInteger multiply(Object... a);
      BigInteger divide(Object... a); BigInteger negate(Object... a); }
      @Partial class BigDecimal extends Number implements Comparable<BigDecimal> { static BigDecimal ZERO, ONE, TEN;
      static BigDecimal valueOf(Object... a); BigDecimal add(Object... a); BigDecimal subtract(Object... a); BigDecimal multiply(Object... a);
      BigDecimal divide(Object... a); BigDecimal negate(Object... a); }
