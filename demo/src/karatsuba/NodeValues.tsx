import type { JSX } from 'preact';
import type { KaratsubaNode } from '../../../lab/karatsuba-trace.ts';
import { Verdict } from '../ui/controls.tsx';
import { Strip } from '../ui/values.tsx';
import { modQ, Q } from './branches.tsx';

/** The independent check, and the only full-size arithmetic that the page does itself. */
function schoolbook({ a, s, product }: KaratsubaNode): number[] {
  const sums = new Uint16Array(product.length);
  for (const [i, left] of a.entries()) {
    for (const [k, right] of s.entries()) {
      const at = (i + k) % sums.length;
      sums[at] = (sums[at] as number) + (i + k < sums.length ? left : -left) * right;
    }
  }
  return modQ(sums);
}

function Polynomial({
  name,
  values,
  signed,
}: {
  name: string;
  values: number[];
  signed?: boolean;
}): JSX.Element {
  return (
    <div>
      <span class="note">{name}</span>
      <Strip values={values} limit={signed ? Math.max(1, ...values.map(Math.abs)) : Q} signed={signed} />
      <code class="hex" data-value={name}>
        {values.slice(0, 6).join(' ')}
        {values.length > 6 && ' …'}
      </code>
    </div>
  );
}

export function NodeValues({ node, colour }: { node: KaratsubaNode; colour?: string }): JSX.Element {
  const matches = String(modQ(node.product)) === String(schoolbook(node));
  return (
    <div class={`stack side ${colour ?? ''}`}>
      <Polynomial name="Public operand" values={modQ(node.a)} />
      <Polynomial name="Secret operand" values={[...Int16Array.from(node.s)]} signed />
      <Polynomial name="Product" values={modQ(node.product)} />
      <Verdict good={matches}>
        {matches ? 'Equals' : 'Differs from'} schoolbook, in{' '}
        {node.product.length === 1 ? 'its one coefficient' : `all ${node.product.length} coefficients`}.
      </Verdict>
    </div>
  );
}
