// One node of the tree: its operands, and how its three children make its product.
import type { JSX } from 'preact';
import type { KaratsubaNode, KaratsubaTrace } from '../../../lab/karatsuba-trace.ts';
import { More } from '../ui/Figure.tsx';
import { Term } from '../ui/Term.tsx';
import { Strip } from '../ui/values.tsx';
import { Branch, LETTERS } from './branches.tsx';
import { modQ, Q } from './schoolbook.tsx';

/** The products of a node's three children, and the middle term that they give. */
type Children = Record<'low' | 'high' | 'sum' | 'middle', number[]>;

/** Returns nothing for a leaf. */
export function childrenOf({ nodes }: KaratsubaTrace, path: string): Children | undefined {
  const [low, high, sum] = LETTERS.flatMap((letter) => nodes.get(path + letter) ?? []).map(({ product }) =>
    modQ(product),
  );
  if (!low || !high || !sum) return undefined;
  const middle = sum.map((value, index) => value - (low[index] as number) - (high[index] as number));
  return { low, high, sum, middle: modQ(middle) };
}

export function Operands({ node: { a, s } }: { node: KaratsubaNode }): JSX.Element {
  const secret = [...Int16Array.from(s)];
  return (
    <>
      <div>
        <span class="note">Public polynomial</span>
        <Strip values={modQ(a)} limit={Q} />
      </div>
      <div>
        <span class="note">Private polynomial</span>
        <Strip values={secret} limit={Math.max(1, ...secret.map(Math.abs))} signed />
      </div>
    </>
  );
}

export function Combination({
  node,
  below,
}: {
  node: KaratsubaNode;
  below: Children | undefined;
}): JSX.Element {
  const half = node.a.length >> 1;
  const slots = 2 * node.a.length - 1;
  const strip = (values: number[], offset = 0): JSX.Element => (
    <Strip values={values} limit={Q} slots={slots} offset={offset} />
  );
  return (
    <div class="combination">
      {below && (
        <>
          <p>The three coloured strips below add up to this node’s answer.</p>
          <span>
            The <Branch of="L" /> product
          </span>
          <div class="low">{strip(below.low)}</div>
          <span>
            The middle term: <Branch of="S" /> − <Branch of="L" /> − <Branch of="H" />
          </span>
          <div class="sum">{strip(below.middle, half)}</div>
          <span>
            The <Branch of="H" /> product
          </span>
          <div class="high">{strip(below.high, 2 * half)}</div>
        </>
      )}
      <span>
        {!below ? (
          'Product'
        ) : node.product.length < slots ? (
          <>
            The answer, after it is <Term of="folding">folded</Term>
          </>
        ) : (
          'The answer'
        )}
      </span>
      {strip(modQ(node.product))}
    </div>
  );
}

export function AllValues({ lists }: { lists: Record<string, ArrayLike<number>> }): JSX.Element {
  return (
    <More summary="All the values">
      {Object.entries(lists).map(([name, values]) => (
        <label key={name} class="field">
          {name}
          <textarea class="values" rows={3} readOnly value={Array.from(values).join(' ')} />
        </label>
      ))}
    </More>
  );
}
