package java.util.regex; @Partial final class Pattern implements java.io.Serializable { static Pattern compile(Object... a);
      Matcher matcher(CharSequence s); }
    @Partial final class Matcher { String group(Object... which); }
