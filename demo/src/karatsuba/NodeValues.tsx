// One node of the tree: its operands, and how its three children make its product.
import type { KaratsubaNode, KaratsubaTrace } from '../../../lab/karatsuba-trace.ts';
import { count } from '../ui/values.tsx';
import { LEVELS } from './Blocks.tsx';
import { LETTERS } from './branches.tsx';
import { type Row, Strips, type View } from './Strips.tsx';
import { modQ, SchoolbookCheck } from './schoolbook.tsx';

type Values = Record<'a' | 's' | 'product', number[]>;

function valuesOf({ nodes }: KaratsubaTrace, path: string): Values {
  const { a, s, product } = nodes.get(path) as KaratsubaNode;
  return { a: modQ(a), s: [...Int16Array.from(s)], product: modQ(product) };
}

export function viewOfNode(trace: KaratsubaTrace, path: string): View {
  const node = valuesOf(trace, path);
  // A leaf has no children, so the chart shows what it is a part of.
  const isLeaf = path.length === LEVELS;
  const drawn = path.slice(0, LEVELS - 1);
  const { a, s, product } = valuesOf(trace, drawn);
  const [low = [], high = [], sum = []] = LETTERS.map((letter) => valuesOf(trace, drawn + letter).product);
  const middle = modQ(sum.map((value, index) => value - (low[index] as number) - (high[index] as number)));
  const slots = 2 * a.length - 1;
  const rows: Row[] = [
    { label: 'public', values: a, slots },
    { label: '× private', values: s, slots, signed: true },
    { label: 'low', values: low, slots, colour: 'low' },
    { label: 'sum − low − high', values: middle, slots, offset: a.length / 2, colour: 'sum' },
    { label: 'high', values: high, slots, offset: a.length, colour: 'high' },
    { label: path ? 'answer' : 'answer, folded', values: product, slots },
  ];
  const children = {
    'The low product': low,
    'The high product': high,
    'The sum product': sum,
    'Sum − low − high': middle,
  };
  return {
    strips: (
      <Strips
        rows={rows}
        note={
          isLeaf
            ? 'A single multiplication has no parts, so this is its parent.'
            : 'The three coloured strips add up to the answer.'
        }
      />
    ),
    lists: {
      'Public polynomial': node.a,
      'Private polynomial': node.s,
      ...(!isLeaf && children),
      Product: node.product,
    },
    conclusion: (
      <>
        <SchoolbookCheck product={node.product} of={trace.nodes.get(path) as KaratsubaNode} />
        {isLeaf
          ? `This block is a single multiplication: ${node.a} × ${node.s} = ${node.product}, modulo 8,192.`
          : `For this block, Karatsuba needs ${count(3 ** (LEVELS - path.length))} multiplications and schoolbook needs ${count(a.length ** 2)}.`}
      </>
    ),
  };
}
