// Native code beside each engine, all on one machine: the recorded one, or the reader's.
import { least } from 'd3-array';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { ENGINES, levelOf, NATIVE, NATIVE_CORE, OPERATIONS, type Operation } from '../../../bench/names.ts';
import { finder, keyOf, natively } from '../../../bench/report/rows.ts';
import { type Comparison, Comparisons, ranked } from '../comparison.tsx';
import { SetPicker, usePage } from '../page-state.tsx';
import { TimeBars } from '../ui/charts.tsx';
import { Choice, Verdict } from '../ui/controls.tsx';
import { Figure, More, Origin } from '../ui/Figure.tsx';
import { Doubt } from './measuring.tsx';
import { type OwnResults, readResults } from './read-results.ts';
import { RECORDED } from './recorded.ts';

const ROWS = [
  { label: 'The Saber team’s native code', ours: false, key: natively(NATIVE) },
  { label: 'This package, compiled to native code', ours: false, key: natively(NATIVE_CORE) },
  ...ENGINES.map((engine) => ({ label: `WebAssembly in ${engine}`, ours: true, key: keyOf({ engine }) })),
];

/** A time for each row that the run has, and each engine against the faster native one. */
export function readKeepUp(
  measurements: Measurement[],
  set: string,
  operation: Operation,
): { times: (Measurement | undefined)[]; comparisons: Comparison[] } {
  const times = ROWS.map(({ key }) => finder(measurements, operation)({ ...key, set }));
  const found = times.flatMap((time) => time ?? []);
  const native = least(
    found.filter(({ engine }) => engine === 'native'),
    ({ median }) => median,
  );
  const engines = found.filter(({ engine }) => engine !== 'native');
  return {
    times,
    comparisons: native ? ranked(engines.map((time) => [time, native, String(time.engine)])) : [],
  };
}

function OwnFile({ onLoad }: { onLoad(results: OwnResults | undefined): void }): JSX.Element {
  const [outcome, setOutcome] = useState<{ good: boolean; text: string }>();
  async function load(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    try {
      onLoad(file && (await readResults(file)));
      setOutcome(
        file && { good: true, text: 'The chart above now shows the times from your file, in gold.' },
      );
    } catch (error) {
      onLoad(undefined);
      setOutcome({ good: false, text: (error as Error).message });
    }
    // Otherwise, choosing the same file again would not count as a change.
    input.value = '';
  }
  return (
    <More summary="Get these figures for your machine">
      <p>
        A web page cannot run native code. To time it yourself, install Rust and a C compiler, and run this
        command in a clone of the project:
      </p>
      <code>npm run bench -- --only native,sets --browsers</code>
      <label class="field">
        <span>
          The command writes <code>.cache/results.json</code>. Choose that file below, and the chart will show
          your times. The file stays on your machine.
        </span>
        <input type="file" accept=".json" onChange={(event) => load(event.currentTarget)} />
      </label>
      {outcome && <Verdict good={outcome.good}>{outcome.text}</Verdict>}
    </More>
  );
}

export function KeepUp(): JSX.Element {
  const [operation, setOperation] = useState<Operation>('encapsulate');
  const [own, setOwn] = useState<OwnResults>();
  const { set: chosen } = usePage();
  const set = levelOf(chosen);
  const recorded = readKeepUp(RECORDED.measurements, set, operation);
  const yours = own && readKeepUp(own.measurements, set, operation);
  const { times, comparisons } = yours ?? recorded;
  const rows = ROWS.map((row, index) => ({
    ...row,
    recorded: recorded.times[index],
    own: yours?.times[index],
  }));
  return (
    <Figure
      id="keep-up"
      conclusion={
        <>
          <Comparisons
            subject={`Compared with the fastest native code${own ? ' in your file' : ''}, WebAssembly`}
            of={comparisons}
            link="in"
          />
          {comparisons.length === 0 &&
            `This run did not time ${set}’s ${operation} in both native code and WebAssembly. `}
          {set !== chosen &&
            `The Rust crate that we take the native code from has no ${chosen}, so the chart shows ${set}.`}
        </>
      }
      caption="The measurements include drawing random numbers and copying data. The contenders took turns in one run, and their answers were checked. The Saber team’s code comes from the Rust crate pqcrypto-saber. Chromium is the engine of Chrome and Edge, and WebKit is the engine of Safari."
    >
      <div class="controls">
        <SetPicker figure="keep-up" />
        <Choice label="Operation" options={OPERATIONS} value={operation} onChange={setOperation} />
      </div>
      <p data-value="Machine">
        <Origin of="recorded" />
        {own && <span class="origin live">Your file, from {own.machine.cpu}</span>}
        <Doubt run={own && times.flatMap((time) => time ?? [])} findings={comparisons} />
      </p>
      <TimeBars rows={rows} />
      <OwnFile onLoad={setOwn} />
    </Figure>
  );
}
