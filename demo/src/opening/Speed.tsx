import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import { number } from '../../../bench/report/markdown.ts';
import { keepRun } from '../benchmarks/download.ts';
import { Doubt } from '../benchmarks/measuring.tsx';
import { SetPicker, usePage } from '../page-state.tsx';
import { type StartedWorker, startWorker } from '../start-worker.ts';
import { Verdict } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { Term } from '../ui/Term.tsx';
import { count } from '../ui/values.tsx';
import type { Outcome } from '../use-outcome.ts';
import type { TimeExchange } from './speed-worker.ts';

/** Drawing the figures would slow the measurement, so it waits for them. */
const SETTLING_MS = 300;

function useExchangeTime(round: number): Outcome<Measurement> {
  const { set, example } = usePage();
  const [outcome, setOutcome] = useState<Outcome<Measurement>>({});
  useLayoutEffect(() => {
    setOutcome({});
    let worker: StartedWorker<TimeExchange> | undefined;
    const timer = setTimeout(() => {
      const date = new Date().toISOString();
      worker = startWorker('speed-worker.js');
      worker
        .ask((timeExchange) => timeExchange(set))
        .then(
          (value) => {
            keepRun({ suite: 'exchange', date, measurements: [value] });
            setOutcome({ value });
          },
          (error: Error) => setOutcome({ error: error.message }),
        )
        .finally(worker.stop);
    }, SETTLING_MS);
    return () => {
      clearTimeout(timer);
      worker?.stop();
    };
  }, [set, example?.lab, round]);
  return outcome;
}

function Rate({ exchange }: { exchange: Measurement }): JSX.Element {
  const { set, median } = exchange;
  return (
    <>
      That is about {count(Number((1e6 / median).toPrecision(2)))} {set} exchanges a second, on one thread.{' '}
      <a href="#benchmarks">See how that compares.</a> <Doubt run={[exchange]} />
    </>
  );
}

export function Speed(): JSX.Element {
  const [round, setRound] = useState(0);
  const { value, error } = useExchangeTime(round);
  const time = value?.median;
  const result = value && <Rate exchange={value} />;
  return (
    <Figure
      id="speed"
      origin="live"
      conclusion={error ? <Verdict good={false}>{error}</Verdict> : (result ?? 'Measuring…')}
      room={125}
      caption="An exchange is three calls to the package: one makes a key pair, one makes a secret and encrypts it, and one decrypts that secret. The time shown is the median of nine short samples. It is longer when your machine is busy."
    >
      <div class="headline">
        <p>
          <b data-value="Exchange time">{time ? number(time) : '…'}</b> <Term of="µs" />
          <br />
          for a whole key exchange, in this browser
        </p>
        <div class="controls">
          <SetPicker figure="speed" />
          <button type="button" onClick={() => setRound(round + 1)}>
            Measure again
          </button>
        </div>
      </div>
    </Figure>
  );
}
