import type { JSX } from 'preact';
import { WithLab } from '../page-state.tsx';
import { Term } from '../ui/Term.tsx';
import { Branch } from './branches.tsx';
import { Depth } from './Depth.tsx';
import { Hierarchy } from './Hierarchy.tsx';
import { Race } from './Race.tsx';
import { Shipped } from './Shipped.tsx';
import { ThreeProducts } from './ThreeProducts.tsx';

export function Karatsuba(): JSX.Element {
  return (
    <section id="karatsuba">
      <h2>Hierarchical Karatsuba</h2>
      <p>
        Saber spends most of its time on two things: multiplying and hashing. This section is about
        multiplying.
      </p>
      <p>
        Saber groups its numbers into <Term of="polynomial">polynomials</Term>, and multiplies those. In the
        polynomial 3 + 5<i>x</i>, the numbers 3 and 5 are called coefficients. Each of Saber’s polynomials has
        256 coefficients.
      </p>
      <p>
        The plain way to multiply two polynomials is called the <Term of="schoolbook" /> method. It multiplies
        every coefficient of one by every coefficient of the other. For Saber, that makes 256 × 256 = 65,536
        multiplications.
      </p>

      <h3>Four products become three</h3>
      <p>
        Start with two tiny polynomials, a + b<i>x</i> and c + d<i>x</i>. Multiplying them gives ac + (ad +
        bc)
        <i>x</i> + bd<i>x</i>
        <sup>2</sup>. So schoolbook needs four products: ac, ad, bc and bd. Karatsuba’s trick needs only
        three:
      </p>
      <ul>
        <li>
          The <Branch of="L" /> product is ac.
        </li>
        <li>
          The <Branch of="H" /> product is bd.
        </li>
        <li>
          The <Branch of="S" /> product multiplies two sums: (a + b)(c + d). That one multiplication gives ac
          + ad + bc + bd.
        </li>
      </ul>
      <p>
        Take the sum product, and subtract the other two. What remains is ad + bc, the middle term of the
        answer.
      </p>
      <ThreeProducts />
      <p>
        The trick works on long polynomials too. If you cut both polynomials in half, the trick turns one big
        product into three half-size products.
      </p>
      <p>
        Each of those three can be split again in the same way. Each round of splitting is called a{' '}
        <em>level</em>.
      </p>

      <h3>A chip that splits eight times</h3>
      <p>
        <Term of="LWRpro" /> is a chip design for Saber, by Zhu and others. It uses eight levels of
        Karatsuba’s trick. Each level halves the polynomials, so eight levels take them from 256 coefficients
        down to one.
      </p>
      <p>
        The whole tree of splits is too big for the chip to work on all at once. So the chip first splits the
        polynomials only four times. That leaves 3 × 3 × 3 × 3 = 81 smaller multiplication jobs. The chip then
        takes one job at a time, and splits that job four more times. These two tiers, one inside the other,
        are why the method is called <em>hierarchical Karatsuba</em>.
      </p>
      <p>
        The square below stands for all 256 × 256 multiplications. Each level keeps three quarters of every
        block: its <Branch of="L" />, <Branch of="S" /> and <Branch of="H" /> products. Move through the
        levels, and press any block to see its values. In this example, Bob multiplies a public polynomial by
        his private polynomial. Saber takes every number modulo 8,192, so it keeps only the remainder after
        dividing by 8,192.
      </p>
      <p>
        To save memory, the chip does not store all 81 products. It keeps running totals instead. Press Play
        to watch it work.
      </p>
      <WithLab>{(example) => <Hierarchy example={example} />}</WithLab>

      <h3>Fewer levels suit an ordinary processor</h3>
      <p>
        Each level saves multiplications, but costs extra additions. On a custom chip, adding is much cheaper
        than multiplying, so all eight levels are worth using. On an ordinary processor, the two cost about
        the same. So the last few levels cost more than they save.
      </p>
      <WithLab>{({ lab }) => <Depth lab={lab} />}</WithLab>

      <h3>The package uses Toom-Cook once, and Karatsuba four times</h3>
      <p>
        Karatsuba’s trick cuts each polynomial into two pieces. A similar method, called{' '}
        <Term of="Toom-Cook" />, cuts each polynomial into four pieces. With four pieces, schoolbook needs 4 ×
        4 = 16 small products. Toom-Cook needs only seven.
      </p>
      <p>
        Modern processors have <Term of="SIMD" /> instructions, which work on several numbers at once. The
        numbers sit side by side in a <Term of="vector" /> register. Each position in the register is called a{' '}
        <Term of="lane" />. A WebAssembly register can hold eight 16-bit numbers, for example.
      </p>
      <p>
        This package uses SIMD to compute Toom-Cook’s seven products at the same time. It splits each of them
        with four levels of Karatsuba, in two tiers of two. Toom-Cook has already cut the polynomials as small
        as two levels would, so the package ends with the same blocks as six levels in the chart above. An
        earlier project, <Term of="Saber on NEON" />, also combines Toom-Cook with SIMD.
      </p>
      <Shipped />

      <h3>Which method is fastest?</h3>
      <p>
        When you multiply two polynomials, the answer is about twice as long as either of them. But Saber
        needs an answer with just 256 coefficients. So it cuts the long answer in two, and subtracts the
        second half from the first. This is called <em>folding</em>.
      </p>
      <p>
        There is a shortcut that gives the folded answer directly. It uses a special kind of matrix, called a{' '}
        <Term of="Toeplitz" /> matrix.
      </p>
      <p>
        The shortcut is known as the Toeplitz matrix-vector product, or <Term of="TMVP" />. A{' '}
        <Term of="three multipliers">paper from 2024</Term> uses TMVP for Saber. This package takes all the
        steps above in TMVP’s form. That needs the same multiplications, but fewer additions to put the answer
        together.
      </p>
      <Race />
    </section>
  );
}
