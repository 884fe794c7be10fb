/** Writes whole numbers in seven bits a byte, the lowest first. Only the number 0 gives a zero byte. */
export function encodeVarints(numbers: readonly number[]): Uint8Array {
  let size = numbers.length;
  for (let i = 0; i < numbers.length; i++) for (let rest = numbers[i] as number; rest > 127; rest >>>= 7) size++;
  const bytes = new Uint8Array(size);
  for (let i = 0, at = 0; i < numbers.length; i++) {
    let rest = numbers[i] as number;
    for (; rest > 127; rest >>>= 7) bytes[at++] = (rest & 127) | 128;
    bytes[at++] = rest;
  }
  return bytes;
}

export function decodeVarints(bytes: Uint8Array): number[] {
  const numbers: number[] = [];
  let [value, shift] = [0, 0];
  for (const byte of bytes) {
    value += (byte & 127) << shift;
    shift = byte > 127 ? shift + 7 : 0;
    if (shift > 0) continue;
    numbers.push(value);
    value = 0;
  }
  return numbers;
}
