// Base64 by arithmetic: `atob` and `btoa` look secret digits up in tables.

/** -1 if low <= value <= high, else 0. */
function within(value: number, low: number, high: number): number {
  return ((low - 1 - value) & (value - high - 1)) >> 31;
}

/** The alphabet's runs: the first character's code, its value, and the run's length. */
const RUNS = [
  [65, 0, 26],
  [97, 26, 26],
  [48, 52, 10],
  [43, 62, 1],
  [47, 63, 1],
] as const;

/** A character's six bits, or -1 if it is no digit. */
export function digitValue(code: number): number {
  let value = -1;
  for (const [first, start, length] of RUNS) {
    value += within(code, first, first + length - 1) & (code - first + start + 1);
  }
  return value;
}

function digitCode(value: number): number {
  let code = 0;
  for (const [first, start, length] of RUNS) {
    code += within(value, start, start + length - 1) & (value - start + first);
  }
  return code;
}

export function toBase64(bytes: Uint8Array): string {
  const codes = new Uint8Array(Math.ceil(bytes.length / 3) * 4).fill('='.charCodeAt(0));
  for (let bit = 0, index = 0; bit < 8 * bytes.length; bit += 6, index++) {
    const pair = ((bytes[bit >> 3] as number) << 8) | (bytes[(bit >> 3) + 1] ?? 0);
    codes[index] = digitCode((pair >> (10 - (bit & 7))) & 63);
  }
  const text = String.fromCharCode(...codes);
  codes.fill(0);
  return text;
}

/** Packs six-bit values into bytes. */
export function fromDigitValues(values: Uint8Array): Uint8Array {
  return new Uint8Array(Math.floor((values.length * 6) / 8)).map((_, index) => {
    const digit = Math.floor((8 * index) / 6);
    const pair = ((values[digit] as number) << 6) | (values[digit + 1] as number);
    return pair >> (4 - ((8 * index) % 6));
  });
}
