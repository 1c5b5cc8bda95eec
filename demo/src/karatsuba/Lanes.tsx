// Toom-Cook's seven products in the lanes of a vector, from the shipped multiplier.
import { Fragment, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { traceShipped } from '../../../lab/shipped-trace.ts';
import type { Example } from '../example.ts';
import { Figure } from '../ui/Figure.tsx';
import { range, Strip } from '../ui/values.tsx';
import { AllValues } from './NodeValues.tsx';
import { Q, SchoolbookCheck } from './schoolbook.tsx';

const BUSY_LANES = range(7);
const LANE_LIMIT = 2 ** 16;

/** What each lane takes of the four public pieces. The core says: group 4k + 4 of the probe has only a 1, at k. */
function weightsOf(lab: WebAssembly.Module): number[][] {
  const probe = Uint16Array.from(range(256), (index) => Number(index % 17 === 16));
  const { publicLanes } = traceShipped(lab, probe, probe);
  return BUSY_LANES.map((lane) =>
    range(4).map((k) => Int16Array.from(publicLanes[4 * k + 4] as Uint16Array)[lane] as number),
  );
}

/** Such as "−8a + 4b − 2c + d". */
function mixOf(weights: number[]): string {
  const terms = weights.flatMap((weight, k) =>
    weight ? `${weight < 0 ? '−' : '+'} ${Math.abs(weight) > 1 ? Math.abs(weight) : ''}${'abcd'[k]}` : [],
  );
  return terms.join(' ').replace(/^\+ /, '').replace(/^− /, '−');
}

interface Lane {
  name: string;
  mix: string;
  polynomials: Record<'public input' | 'private input' | 'product', number[]>;
}

function lanesOf({ lab, a, s }: Example): { lanes: Lane[]; product: number[] } {
  const { publicLanes, secretLanes, productLanes, product } = traceShipped(lab, a, s);
  const lanes = weightsOf(lab).map((weights, lane): Lane => {
    const read = (vectors: Uint16Array[]): number[] => vectors.map((vector) => vector[lane] as number);
    return {
      name: `Lane ${lane + 1}`,
      mix: mixOf(weights),
      polynomials: {
        'public input': read(publicLanes),
        'private input': read(secretLanes),
        product: read(productLanes),
      },
    };
  });
  return { lanes, product: [...product] };
}

export function Lanes({ example }: { example: Example }): JSX.Element {
  const { lanes, product } = useMemo(() => lanesOf(example), [example]);
  const lists = lanes.flatMap(({ name, polynomials }) =>
    Object.entries(polynomials).map(([kind, values]) => [`${name}: ${kind}`, values]),
  );
  return (
    <Figure
      id="lanes"
      origin="core"
      conclusion={<SchoolbookCheck product={product} of={example} />}
      caption="Each bar is one coefficient. The four pieces are not consecutive quarters. Instead, each piece takes every fourth coefficient. The private inputs have formulas of their own, which are not shown. The lanes hold numbers of 16 bits, and the eighth lane is idle."
    >
      <p>
        Toom-Cook has cut the public polynomial into four pieces. Here, those pieces are named a, b, c and d.
        Each lane gets its own combination of the pieces, which we call its public input. For example, lane 2
        gets a + b + c + d.
      </p>
      <p>
        Each lane also gets a private input, which is made from the pieces of the private polynomial. The lane
        then multiplies its two inputs.
      </p>
      <div class="lanes">
        <b>Public input</b>
        <b>× Private input</b>
        <b>= Product</b>
        {lanes.map(({ name, mix, polynomials }) => (
          <Fragment key={name}>
            <span class="note" data-value="Mix">
              {name}: {mix}
            </span>
            {Object.entries(polynomials).map(([kind, values]) => (
              <Strip key={kind} values={values} limit={LANE_LIMIT} />
            ))}
          </Fragment>
        ))}
      </div>
      <div>
        <p>Finally, the package combines the seven products into the whole product.</p>
        <Strip values={product} limit={Q} />
      </div>
      <AllValues lists={{ ...Object.fromEntries(lists), 'The whole product': product }} />
    </Figure>
  );
}
