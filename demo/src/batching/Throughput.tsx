// What a batch of four gains in the SaberX4 paper, in our C built natively, and in WebAssembly.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { NATIVE_CORE, OPERATIONS, type Operation } from '../../../bench/names.ts';
import { SABER_X4 } from '../../../bench/published.ts';
import { factor } from '../../../bench/report/markdown.ts';
import { finder, keyOf, natively, type RowKey } from '../../../bench/report/rows.ts';
import { MeasureButton, useMeasuring } from '../benchmarks/measuring.tsx';
import { RECORDED } from '../benchmarks/recorded.ts';
import { type Comparison, Comparisons, microseconds, ranked } from '../comparison.tsx';
import { Bars, type Length } from '../ui/charts.tsx';
import { Choice } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';

type Pair = [single: Measurement, four: Measurement];

function gainOf([single, four]: Pair): Length {
  const value = single.median / four.median;
  return { value, text: `${factor(value)}×, at ${microseconds(four.median)} each` };
}

interface Throughputs {
  paper: number;
  native: Length;
  wasm: Length;
  here: Length | undefined;
  /** The recorded batches, since a page cannot time native code on the reader's machine. */
  againstNative: Comparison[];
  /** The reader's batch, or else the recorded one. */
  againstSingle: Comparison[];
}

export function readThroughput(
  recorded: Measurement[],
  own: Measurement[] | undefined,
  operation: Operation,
): Throughputs {
  const pairIn = (run: Measurement[], key: RowKey): Pair =>
    [key, { ...key, batch: 4 }].map(finder(run, operation)) as Pair;
  const [native, wasm] = [pairIn(recorded, natively(NATIVE_CORE)), pairIn(recorded, keyOf())];
  const here = own && pairIn(own, keyOf({ engine: undefined }));
  const [single, four] = here ?? wasm;
  return {
    paper: SABER_X4.baseline[operation] / SABER_X4.batched[operation],
    native: gainOf(native),
    wasm: gainOf(wasm),
    here: here && gainOf(here),
    againstNative: ranked([[wasm[1], native[1], 'the native batch']]),
    againstSingle: ranked([[four, single, 'four single calls']]),
  };
}

export function Throughput(): JSX.Element {
  const [operation, setOperation] = useState<Operation>('encapsulate');
  const measuring = useMeasuring('batches', 15);
  const { paper, native, wasm, here, againstNative, againstSingle } = readThroughput(
    RECORDED.measurements,
    measuring.own,
    operation,
  );
  const rows = [
    {
      label: 'The SaberX4 paper, in native code',
      ours: false,
      recorded: { value: paper, text: `${factor(paper)}×` },
    },
    { label: 'This package, compiled to native code', ours: false, recorded: native },
    { label: 'This package, in WebAssembly', ours: true, recorded: wasm, own: here },
  ];
  return (
    <Figure
      id="throughput"
      conclusion={
        <>
          A batch of four has {factor(paper)} times the throughput of single calls in the paper, and{' '}
          {factor(native.value)} times in our native code.{' '}
          <Comparisons
            subject={here ? 'In this browser, a batch' : 'In WebAssembly, a batch'}
            of={againstSingle}
          />
          <Comparisons subject="In the recorded run, the WebAssembly batch" of={againstNative} />
        </>
      }
      room={270}
      caption={`The times are for the parameter set Saber, and WebAssembly was recorded in Node. Each bar is relative to single calls of the same program. The package’s single call already hashes in two lanes. In the SaberX4 paper, a batch of four made the wait for an answer ${factor(4 / paper)} times as long. The paper’s baseline was the Saber team’s own SIMD code, on an Intel i5-7200U.`}
    >
      <Choice label="Operation" options={OPERATIONS} value={operation} onChange={setOperation} />
      <Bars rows={rows} axis="throughput of a batch of four, if single calls are 1" baseline={1} />
      <MeasureButton measuring={measuring} findings={againstSingle} />
    </Figure>
  );
}
