import type { JSX } from 'preact';
import type { KaratsubaNode, KaratsubaTrace } from '../../../lab/karatsuba-trace.ts';
import { usePage } from '../page-state.tsx';
import { Figure, Steady } from '../ui/Figure.tsx';
import { count, range } from '../ui/values.tsx';
import { BRANCHES, LETTERS, type Letter, Path } from './branches.tsx';
import { AllValues, Combination, childrenOf, Operands } from './NodeValues.tsx';
import { modQ, SchoolbookCheck } from './schoolbook.tsx';

const LEVELS = 8;

interface LevelProps {
  parent: string;
  chosen: string;
  onChoose(path: string): void;
}

/** The three children of `parent`, under a fan that opens from it. */
function Level({ parent, chosen, onChoose }: LevelProps): JSX.Element {
  const [start, width] = parent ? [LETTERS.indexOf(parent.at(-1) as Letter), 1] : [0, 3];
  return (
    <>
      <svg class="fan" aria-hidden="true" viewBox="0 0 3 1" preserveAspectRatio="none">
        <path d={`M${start} 0h${width}L3 1H0z`} />
      </svg>
      <span class="note size">{128 >> parent.length}</span>
      {LETTERS.map((letter) => (
        <button
          key={letter}
          type="button"
          class={`${BRANCHES[letter]} ${chosen.startsWith(parent + letter) ? 'on-path' : ''}`}
          aria-label={`Level ${parent.length + 1}: ${BRANCHES[letter]}`}
          aria-pressed={chosen === parent + letter}
          onClick={() => onChoose(parent + letter)}
        >
          {BRANCHES[letter]}
        </button>
      ))}
    </>
  );
}

export function Tree({ trace }: { trace: KaratsubaTrace }): JSX.Element {
  const { node: path, choose } = usePage();
  const setPath = (next: string): void => choose('node', next);
  const node = trace.nodes.get(path) as KaratsubaNode;
  const product = modQ(node.product);
  const below = childrenOf(trace, path);
  const throughChosen = path.padEnd(LEVELS, 'H');
  return (
    <Figure
      id="tree"
      origin="core"
      conclusion={
        <>
          <SchoolbookCheck product={product} of={node} />
          {below
            ? `For this node, Karatsuba needs ${count(3 ** (LEVELS - path.length))} multiplications and schoolbook needs ${count(node.a.length ** 2)}.`
            : `This node is a single multiplication: ${modQ(node.a)} × ${Int16Array.from(node.s)} = ${product}, modulo 8,192.`}
        </>
      }
      room={135}
      caption={`The polynomials come from the example exchange. The whole tree has ${count(trace.nodes.size)} nodes, which is too many to draw. So each row shows only three of them: the children of one node in the row above. Each node multiplies two polynomials. The number beside a row says how many coefficients those polynomials have. In the bar charts, each bar is one coefficient. Saber takes every coefficient modulo 8,192. The page checks every product with its own schoolbook code, in JavaScript.`}
    >
      <div class="columns">
        <div class="tree">
          <span class="note size">256</span>
          <button type="button" class="root" aria-pressed={path === ''} onClick={() => setPath('')}>
            the whole product
          </button>
          {range(LEVELS).map((level) => (
            <Level key={level} parent={throughChosen.slice(0, level)} chosen={path} onChoose={setPath} />
          ))}
        </div>
        <div class="stack">
          <Steady room={52}>
            <p data-value="Node">{path ? <Path path={path} /> : <b>The whole product</b>}</p>
          </Steady>
          <Operands node={node} />
          <Combination node={node} below={below} />
        </div>
      </div>
      <AllValues
        lists={{
          'Public polynomial': modQ(node.a),
          'Private polynomial': Int16Array.from(node.s),
          ...(below && {
            'The low product': below.low,
            'The high product': below.high,
            'The sum product': below.sum,
            'Sum − low − high': below.middle,
          }),
          Product: product,
        }}
      />
    </Figure>
  );
}
