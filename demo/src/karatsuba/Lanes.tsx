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
      caption={
        <>
          <p>
            Toom-Cook does not multiply the four pieces directly. It first combines them in seven different
            ways. Call the public polynomial’s pieces a, b, c and d. Here is the combination that each lane
            works on:
          </p>
          <ul>
            {lanes.map(({ name, mix }) => (
              <li key={name} data-value="Mix">
                {name}: {mix}
              </li>
            ))}
          </ul>
          <p>
            Each piece takes every fourth coefficient of the polynomial. The pieces of the private polynomial
            are combined in a similar way. The register’s eighth lane is idle.
          </p>
        </>
      }
    >
      <p>Each row shows one of the seven small products. Each bar is one coefficient.</p>
      <div class="lanes">
        <b>Public</b>
        <b>× Private</b>
        <b>= Product</b>
        {lanes.map(({ name, polynomials }) => (
          <Fragment key={name}>
            <span class="note">{name}</span>
            {Object.entries(polynomials).map(([kind, values]) => (
              <Strip key={kind} values={values} limit={LANE_LIMIT} />
            ))}
          </Fragment>
        ))}
      </div>
      <div>
        <p>Finally, the package combines the seven small products to get the answer.</p>
        <Strip values={product} limit={Q} />
      </div>
      <AllValues lists={{ ...Object.fromEntries(lists), 'The answer': product }} />
    </Figure>
  );
}
