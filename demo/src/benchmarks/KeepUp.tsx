// Native code beside each engine, all on one machine: the recorded one, or the reader's.
import { least } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { ENGINES, levelOf, NATIVE, NATIVE_CORE, OPERATIONS, type Operation } from '../../../bench/names.ts';
import { finder, keyOf, natively } from '../../../bench/report/rows.ts';
import { whyNoisy } from '../../../bench/statistics.ts';
import { inWords } from '../comparison.ts';
import { SetPicker, usePage } from '../page-state.tsx';
import { SETS } from '../sets.ts';
import { type Bar, TimeBars } from '../ui/charts.tsx';
import { Choice, Verdict } from '../ui/controls.tsx';
import { Figure, More, Origin } from '../ui/Figure.tsx';
import { type OwnResults, readResults } from './read-results.ts';
import { RECORDED } from './recorded.ts';

export function readKeepUp(
  measurements: Measurement[],
  chosen: string,
  operation: Operation,
): { bars: Bar[]; conclusion: string } {
  const find = finder(measurements, operation);
  const set = levelOf(chosen);
  const [native, ownBuild] = [NATIVE, NATIVE_CORE].map((contender) => find(natively(contender, { set })));
  const ours = ENGINES.flatMap((engine) => find(keyOf({ set, engine })) ?? []);
  const bars = [
    native && { ...native, label: 'The Saber team’s native code', ours: false },
    ownBuild && { ...ownBuild, label: 'This package, compiled to native code', ours: false },
    ...ours.map((found) => ({ ...found, label: `WebAssembly in ${found.engine}`, ours: true })),
  ].flatMap((bar) => bar ?? []);
  const natives = [native ?? [], ownBuild ?? []].flat();
  const fastestNative = least(natives, ({ median }) => median);
  if (!fastestNative || ours.length === 0)
    return {
      bars,
      conclusion: `This run did not time ${set}’s ${operation} in both native code and WebAssembly.`,
    };
  const noise = whyNoisy([...natives, ...ours]);
  const sentences = [
    inWords(
      'Compared with the fastest native code, WebAssembly',
      ours.map((found) => [found, fastestNative, String(found.engine)]),
      'in',
    ),
    noise && `This run was noisy: ${noise}.`,
    set !== chosen && `The Saber team’s code has no ${chosen}, so the chart shows ${set}.`,
  ];
  return { bars, conclusion: sentences.filter(Boolean).join(' ') };
}

function OwnFile({ onLoad }: { onLoad(results: OwnResults | undefined): void }): JSX.Element {
  const [outcome, setOutcome] = useState<{ good: boolean; text: string }>();
  async function load(file: File | undefined): Promise<void> {
    try {
      onLoad(file && (await readResults(file)));
      setOutcome(file && { good: true, text: 'The chart above now shows the times from your file.' });
    } catch (error) {
      onLoad(undefined);
      setOutcome({ good: false, text: (error as Error).message });
    }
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
        <input type="file" accept=".json" onChange={(event) => load(event.currentTarget.files?.[0])} />
      </label>
      {outcome && <Verdict good={outcome.good}>{outcome.text}</Verdict>}
    </More>
  );
}

export function KeepUp(): JSX.Element {
  const [operation, setOperation] = useState<Operation>('encapsulate');
  const [own, setOwn] = useState<OwnResults>();
  const { set } = usePage();
  const { measurements } = own ?? RECORDED;
  const { bars, conclusion } = readKeepUp(measurements, set, operation);
  const everyConclusion = useMemo(
    () =>
      SETS.flatMap(({ name }) => OPERATIONS.map((each) => readKeepUp(measurements, name, each).conclusion)),
    [measurements],
  );
  return (
    <Figure
      id="keep-up"
      conclusion={conclusion}
      room={everyConclusion}
      caption="The measurements include drawing random numbers and copying data. The contenders took turns in one run, and their answers were checked. The Saber team’s code comes from the Rust crate pqcrypto-saber. Chromium is the engine of Chrome and Edge, and WebKit is the engine of Safari."
    >
      <div class="controls">
        <SetPicker />
        <Choice label="Operation" options={OPERATIONS} value={operation} onChange={setOperation} />
      </div>
      <p data-value="Machine">
        {own ? <span class="origin">Your file, from {own.machine.cpu}</span> : <Origin of="recorded" />}
      </p>
      <TimeBars bars={bars} />
      <OwnFile onLoad={setOwn} />
    </Figure>
  );
}
