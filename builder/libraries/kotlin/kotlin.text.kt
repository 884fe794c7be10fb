package kotlin.text
typealias StringBuilder = java.lang.StringBuilder
@Partial class Regex
fun buildString(f: StringBuilder.() -> Unit): String
fun StringBuilder.appendLine(vararg a: Any): StringBuilder
fun CharSequence.trimIndent(vararg a: Any): String; fun CharSequence.trimMargin(vararg a: Any): String; fun CharSequence.trimStart(vararg a: Any): String
fun CharSequence.trimEnd(vararg a: Any): String; fun CharSequence.lowercase(vararg a: Any): String; fun CharSequence.uppercase(vararg a: Any): String
fun CharSequence.removePrefix(vararg a: Any): String; fun CharSequence.removeSuffix(vararg a: Any): String
fun CharSequence.removeSurrounding(vararg a: Any): String; fun CharSequence.substringBefore(vararg a: Any): String
fun CharSequence.substringAfter(vararg a: Any): String; fun CharSequence.substringBeforeLast(vararg a: Any): String
fun CharSequence.substringAfterLast(vararg a: Any): String; fun CharSequence.take(vararg a: Any): String; fun CharSequence.drop(vararg a: Any): String
fun CharSequence.takeLast(vararg a: Any): String; fun CharSequence.dropLast(vararg a: Any): String; fun CharSequence.padStart(vararg a: Any): String
fun CharSequence.padEnd(vararg a: Any): String; fun CharSequence.orEmpty(vararg a: Any): String; fun CharSequence.format(vararg a: Any): String
fun CharSequence.isNotEmpty(): Boolean; fun CharSequence.isNotBlank(): Boolean; fun CharSequence.isNullOrEmpty(): Boolean
fun CharSequence.isNullOrBlank(): Boolean
fun String.toInt(vararg a: Any): Int; fun String.toIntOrNull(vararg a: Any): Int; fun String.toLong(vararg a: Any): Long
fun String.toLongOrNull(vararg a: Any): Long; fun String.toDouble(vararg a: Any): Double; fun String.toDoubleOrNull(vararg a: Any): Double
fun String.toFloat(vararg a: Any): Float; fun String.toFloatOrNull(vararg a: Any): Float; fun String.toBoolean(vararg a: Any): Boolean
fun String.toBooleanOrNull(vararg a: Any): Boolean; fun String.toByteArray(vararg a: Any): ByteArray; fun String.toRegex(vararg a: Any): kotlin.text.Regex
fun CharSequence.get(index: Int): Char
