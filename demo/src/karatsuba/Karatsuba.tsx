import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type KaratsubaTrace, traceKaratsuba } from '../../../lab/karatsuba-trace.ts';
import { usePage, WithLab } from '../page-state.tsx';
import { Term } from '../ui/Term.tsx';
import { Branch } from './branches.tsx';
import { Depth } from './Depth.tsx';
import { Lanes } from './Lanes.tsx';
import { Race } from './Race.tsx';
import { Schedule } from './Schedule.tsx';
import { Toeplitz } from './Toeplitz.tsx';
import { Tree } from './Tree.tsx';
import { Recursion, ThreeProducts } from './toys.tsx';

export function Karatsuba(): JSX.Element {
  const { example } = usePage();
  const trace = useMemo(() => example && traceKaratsuba(example.lab, example.a, example.s), [example]);
  return (
    <section id="karatsuba">
      <h2>Multiplying less</h2>
      <p>
        Saber spends most of its time on two things: multiplying and hashing. The things that it multiplies
        are <Term of="polynomial">polynomials</Term>, such as 3 + 5<i>x</i>. The 3 and the 5 are called
        coefficients, and Saber’s polynomials have 256 coefficients each. Saber keeps its hundreds of public
        and private numbers in such polynomials.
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
          The <Branch of="S" /> product is (a + b)(c + d), which equals ac + ad + bc + bd.
        </li>
      </ul>
      <p>
        Now subtract the first two from the third. What remains is ad + bc, the middle term of the answer.
      </p>
      <ThreeProducts />
      <p>
        The trick works on long polynomials too. Cut one polynomial into two halves, and call them a and b.
        Cut the other into c and d. One big product then becomes three smaller ones.
      </p>
      <p>
        Each of those three can be split again in the same way. Each round of splitting is called a{' '}
        <em>level</em>.
      </p>
      <Recursion />

      <h3>A chip that splits eight times</h3>
      <p>
        <Term of="LWRpro" /> is a chip design for Saber, by Zhu and others. It uses eight levels of
        Karatsuba’s trick. Each level halves the polynomials, so eight levels take them from 256 coefficients
        down to one.
      </p>
      <p>
        The tree below shows all eight levels, for one real product from the exchange. In that product, Bob
        multiplies a public polynomial by a private one. Pick any node to see how it is put together from its
        three children.
      </p>
      <WithLab>{() => <Tree trace={trace as KaratsubaTrace} />}</WithLab>

      <p>
        {' '}
        The full tree is far bigger than the one branch that is drawn here. It is too big for the chip to
        handle at once. So the chip handles one subtree at a time. The top four levels branch into 3 × 3 × 3 ×
        3 = 81 subtrees. Each subtree computes one small product, of two short polynomials.
      </p>
      <p>
        Storing all 81 products would take a lot of memory. So the chip adds each product to a subtotal as
        soon as it is ready. After nine products, the chip adds that subtotal to the final result, and starts
        a new subtotal. Press Play to watch it work.
      </p>
      <WithLab>{() => <Schedule trace={trace as KaratsubaTrace} />}</WithLab>

      <h3>Fewer levels suit an ordinary processor</h3>
      <p>
        Each level saves multiplications, but costs extra additions. On a custom chip, adding is much cheaper
        than multiplying, so all eight levels are worth using. On an ordinary processor, the two cost about
        the same. So the last few levels cost more than they save.
      </p>
      <WithLab>{({ lab }) => <Depth lab={lab} />}</WithLab>

      <h3>Seven products side by side</h3>
      <p>
        Karatsuba’s trick has a bigger relative, called <Term of="Toom-Cook" />. It cuts each polynomial into
        four pieces instead of two. Schoolbook would multiply every piece by every piece, which makes sixteen
        small products. Toom-Cook needs only seven. Like Karatsuba’s trick, it saves work by adding pieces
        together before it multiplies them. This package uses Toom-Cook, as does an earlier project called{' '}
        <Term of="Saber on NEON" />.
      </p>
      <p>
        A processor can multiply eight pairs of 16-bit numbers with one instruction. This feature is called{' '}
        <Term of="SIMD" />. The numbers sit side by side in a <Term of="vector" /> register, and each place in
        that register is called a <Term of="lane" />.{' '}
      </p>
      <p>
        Each of Toom-Cook’s seven products takes many steps to compute. The package reserves one lane for each
        product. So a single instruction moves all seven products forward by one step.
      </p>
      <WithLab>{(example) => <Lanes example={example} />}</WithLab>

      <h3>Skipping the long product</h3>
      <p>
        Multiplying two polynomials of 256 coefficients gives a polynomial that is about twice as long. But
        Saber wants only 256 coefficients in the answer. So Saber cuts the long answer in two, and subtracts
        the second part from the first. This is called <em>folding</em>.
      </p>
      <p>
        A <Term of="three multipliers">paper from 2024</Term> uses a shortcut that gives the folded answer
        directly. You write one polynomial out as a matrix, as the figure below shows. Then you multiply that
        matrix by the other polynomial.
      </p>
      <p>
        Each diagonal of the matrix repeats one number, which makes it a <Term of="Toeplitz" /> matrix. So the
        shortcut is called the Toeplitz matrix-vector product, or <Term of="TMVP" />. This package uses a
        combination of TMVP and Toom-Cook.
      </p>
      <WithLab>{(example) => <Toeplitz example={example} />}</WithLab>

      <h3>Which method is fastest?</h3>
      <Race />
    </section>
  );
}
