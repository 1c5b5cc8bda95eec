// The page's own arithmetic, which checks the core's.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Verdict } from '../ui/controls.tsx';

/** Saber keeps 13 bits of a coefficient. */
export const Q = 8192;

export function modQ(values: ArrayLike<number>): number[] {
  return Array.from(values, (value) => value & (Q - 1));
}

/** Modulo 2^16. Whatever lands beyond `length` coefficients folds back, with its sign flipped. */
function schoolbook(a: Uint16Array, s: Uint16Array, length: number): Uint16Array {
  const sums = new Uint16Array(length);
  for (const [i, left] of a.entries()) {
    for (const [k, right] of s.entries()) {
      const at = (i + k) % length;
      sums[at] = (sums[at] as number) + (i + k < length ? left : -left) * right;
    }
  }
  return sums;
}

export function SchoolbookCheck({
  product,
  of: { a, s },
}: {
  product: number[];
  of: Record<'a' | 's', Uint16Array>;
}): JSX.Element {
  const expected = useMemo(() => modQ(schoolbook(a, s, product.length)), [a, s, product.length]);
  const isSame = String(product) === String(expected);
  return (
    <Verdict good={isSame}>The schoolbook method gives {isSame ? 'the same' : 'a different'} answer.</Verdict>
  );
}
