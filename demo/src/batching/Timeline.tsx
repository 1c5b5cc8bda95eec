// What each Keccak lane is doing, step by step, from the core's trace.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { type Hash, type HashName, traceKem } from '../../../lab/kem-trace.ts';
import type { Lanes } from '../../../lab/lab.ts';
import type { Example } from '../example.ts';
import { Slider } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { range } from '../ui/values.tsx';

const KINDS: Partial<Record<HashName, [letter: string, meaning: string]>> = {
  matrix: ['A', 'make the table A'],
  'H(coins)': ['m', 'make Bob’s 256 bits'],
  'H(pk)': ['P', 'hash the public key'],
  G: ['G', 'mix those two'],
  noise: ['s', 'make Bob’s secret s′'],
  'H(ct)': ['C', 'hash the ciphertext'],
  'shared secret': ['K', 'derive the secret'],
};

type Column = (Hash | undefined)[] | 'arithmetic';

function columnsOf({ lab, set, publicKey }: Example, lanes: Lanes, count: number): Column[] {
  // The 90s sets have no Keccak. Their twins take the same keys.
  const { events } = traceKem(lab, set.replace('-90s', ''), lanes, (kem) =>
    kem.encapsulateBatch(new Array(count).fill(publicKey)),
  );
  return events.flatMap((event): Column[] => {
    if (event.kind === 'keccak') return [event.lanes];
    return event.kind === 'polynomial' && event.name === 'product' ? ['arithmetic'] : [];
  });
}

function Cell({ hash }: { hash: Hash | undefined }): JSX.Element {
  const [letter, meaning] = (hash && KINDS[hash.name]) ?? ['·', 'idle'];
  return (
    <span
      class={hash ? `hash-${letter}` : 'idle'}
      title={hash ? `KEM ${hash.item + 1} of its group: ${meaning}` : meaning}
    >
      {letter}
    </span>
  );
}

function Lane({
  title,
  example,
  lanes,
  count,
}: {
  title: string;
  example: Example;
  lanes: Lanes;
  count: number;
}): JSX.Element {
  const columns = useMemo(() => columnsOf(example, lanes, count), [example, lanes, count]);
  const steps = columns.filter((column) => column !== 'arithmetic');
  const busy = steps.flat().filter(Boolean).length;
  const summary = `${busy} permutations in ${steps.length} steps, with ${Math.round(100 - (100 * busy) / (steps.length * lanes))}% of the lanes idle`;
  return (
    <div class="stack">
      <p>
        <b>{title}:</b> <span data-value={title}>{summary}</span>
      </p>
      <div class="timeline" role="img" aria-label={summary}>
        {range(columns.length).map((index) => {
          const column = columns[index] as Column;
          return column === 'arithmetic' ? (
            <div key={index} class="arithmetic" title="multiply">
              ×
            </div>
          ) : (
            <div key={index}>
              {range(lanes).map((lane) => (
                <Cell key={lane} hash={column[lane]} />
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}

export function Timeline({ example }: { example: Example }): JSX.Element {
  const [count, setCount] = useState(4);
  return (
    <Figure
      id="timeline"
      origin="core"
      caption={`Encapsulation with ${example.set.replace('-90s', '')}${example.set.endsWith('-90s') ? ', since the 90s sets use no Keccak' : ''}. Time runs to the right, and wraps like text. Each row is a lane, and each lettered cell one permutation.`}
    >
      <ul class="legend">
        {Object.entries(KINDS).map(([name, [letter, meaning]]) => (
          <li key={name}>
            <span class={`hash-${letter}`}>{letter}</span> {meaning}
          </li>
        ))}
        <li>
          <span class="arithmetic">×</span> multiply (not to scale)
        </li>
        <li>
          <span class="idle">·</span> idle
        </li>
      </ul>
      <Lane title="One lane" example={example} lanes={1} count={1} />
      <Lane title="One call, two lanes" example={example} lanes={2} count={1} />
      <Slider label="Batch size" value={count} min={1} max={9} onChange={setCount} />
      <Lane title="A batch, four lanes" example={example} lanes={4} count={count} />
    </Figure>
  );
}
