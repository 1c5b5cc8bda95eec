import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type KaratsubaNode, traceKaratsuba } from '../../../lab/karatsuba-trace.ts';
import type { Example } from '../example.ts';
import { Figure } from '../ui/Figure.tsx';
import { Branch } from './branches.tsx';
import { Depth } from './Depth.tsx';
import { NodeValues } from './NodeValues.tsx';
import { Race } from './Race.tsx';
import { Schedule } from './Schedule.tsx';
import { Tree } from './Tree.tsx';
import { Recursion, ThreeProducts } from './toys.tsx';

export function Karatsuba({ example }: { example: Example }): JSX.Element {
  const trace = useMemo(() => traceKaratsuba(example.lab, example.a, example.s), [example]);
  return (
    <section id="karatsuba">
      <h2>Multiplying less</h2>
      <p>
        Saber’s numbers come in lists of 256, treated as the coefficients of polynomials. Multiplying two the
        way you learned at school pairs every coefficient with every other: 65,536 multiplications. Karatsuba
        found that a quarter of them can be traded for additions.
      </p>
      <h3>Four products become three</h3>
      <p>
        Multiply the <Branch of="L" /> halves, and the <Branch of="H" /> halves. The two mixed products are
        only ever wanted added together. So multiply the <Branch of="S" /> of each operand’s halves, which
        contains all four, and subtract the two that you have.
      </p>
      <ThreeProducts />

      <h3>And again</h3>
      <p>
        Nothing there needed the halves to be single numbers. They can be half-polynomials, and then each of
        the three products is the same problem at half the size. Every level drops a quarter of what is left.
      </p>
      <Recursion />

      <h3>The real thing</h3>
      <p>
        Here is the first product that Bob needs in our example: an entry of <i>A</i>, times a part of his
        secret. Coefficients wrap round at 2<sup>13</sup>. The product would be 511 long, but Saber declares{' '}
        <i>x</i>
        <sup>256</sup> to be −1, which folds the top half onto the bottom.
      </p>
      <Figure
        id="real-product"
        origin="core"
        caption="A bar for each coefficient, with the first few written out. The page checks the core by doing all 65,536 multiplications itself."
      >
        <NodeValues node={trace.nodes.get('') as KaratsubaNode} />
      </Figure>
      <p>
        256 halves eight times. LWRpro, a chip built for Saber, uses all eight levels. It wires the lower four
        into a <em>kernel</em> that multiplies 16 coefficients by 16, and <em>schedules</em> the upper four as
        81 calls to it.
      </p>
      <Tree trace={trace} />

      <h3>How deep should it go?</h3>
      <p>
        On a chip, a multiplier is far larger than an adder, so eight levels pay. In a processor the two cost
        about the same, and each new sum has to be stored somewhere. Past some depth, the trade is a loss.
      </p>
      <Depth lab={example.lab} />

      <h3>Never store a product</h3>
      <p>
        The obvious way back up the tree keeps three products at every node until they can be combined. But
        combining is only adding and subtracting, so each product’s destinations are known in advance. LWRpro
        sends it to all of them at once, into eight accumulators. It calls this SHEKS: sequential
        hardware-efficient Karatsuba scheduling.
      </p>
      <Schedule trace={trace} />

      <h3>Five answers</h3>
      <p>
        The papers disagree about what is best. <code>toom</code> splits into four, and needs seven products
        where Karatsuba needs nine. <code>ntt</code> is a Fourier transform over the integers.{' '}
        <code>tmvp</code> turns Toom’s and Karatsuba’s splits inside out, so that the costly side falls on the
        secret, which is used again and again.
      </p>
      <Race />
    </section>
  );
}
