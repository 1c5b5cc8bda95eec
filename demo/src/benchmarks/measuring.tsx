// Starts, shows and cancels a measurement.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Measurement } from '../../../bench/harness.ts';
import type { Finding } from '../../../bench/report/verdict.ts';
import { whyNoisy } from '../../../bench/statistics.ts';
import { startWorker } from '../start-worker.ts';
import { Origin } from '../ui/Figure.tsx';
import type { RunSuite, Suite } from './bench-worker.ts';
import { keepRun } from './download.ts';

interface State {
  error?: string;
  activity?: 'waiting' | 'measuring';
}

export interface Measuring extends State {
  /** From the last run that finished. */
  own: Measurement[] | undefined;
  start(): void;
  cancel(): void;
}

// Two at once would slow each other down.
let turn: Promise<unknown> = Promise.resolve();

async function runInWorker(
  suite: Suite,
  rounds: number,
  signal: AbortSignal,
): Promise<Measurement[] | undefined> {
  const date = new Date().toISOString();
  const worker = startWorker<RunSuite>('bench-worker.js');
  const timed = await Promise.race([
    worker.ask((run) => run(suite, rounds)),
    new Promise<void>((cancelled) => signal.addEventListener('abort', () => cancelled())),
  ]).finally(worker.stop);
  if (!timed) return undefined;
  keepRun({ suite, date, ...timed });
  return timed.measurements;
}

export function useMeasuring(suite: Suite, rounds = 11): Measuring {
  const [state, setState] = useState<State>({});
  const [own, setOwn] = useState<Measurement[]>();
  const running = useRef<AbortController | undefined>(undefined);

  function start(): void {
    running.current = new AbortController();
    const { signal } = running.current;
    setState({ activity: 'waiting' });
    turn = turn
      .then(async () => {
        if (signal.aborted) return;
        setState({ activity: 'measuring' });
        const finished = await runInWorker(suite, rounds, signal);
        if (!finished) return;
        setOwn(finished);
        setState({});
      })
      .catch((error: Error) => setState({ error: error.message }));
  }

  function cancel(): void {
    running.current?.abort();
    setState({});
  }
  return { ...state, own, start, cancel };
}

/** The one place where a figure says that its times are in doubt. */
export function Doubt({
  run = [],
  findings = [],
}: {
  run?: Measurement[];
  findings?: Finding[];
}): JSX.Element | null {
  const isSure = !whyNoisy(run) && findings.every((finding) => finding.isSure);
  return isSure ? null : <span class="bad">Too noisy to be sure.</span>;
}

interface ButtonProps {
  measuring: Measuring;
  /** What the figure concludes, from the reader's run or else from the recorded one. */
  findings: Finding[];
}

function Status({ measuring: { own, error, activity }, findings }: ButtonProps): JSX.Element {
  if (activity === 'waiting') return <>Waiting for another measurement on this page to finish.</>;
  if (activity) return <>Measuring. This can take half a minute.</>;
  if (error) return <span class="bad">The measurement failed: {error}</span>;
  return (
    <>
      <Origin of="recorded" />
      {own && <Origin of="live" />}
      <Doubt run={own} findings={findings} />
    </>
  );
}

export function MeasureButton(props: ButtonProps): JSX.Element {
  const { own, activity, start, cancel } = props.measuring;
  return (
    <div class="measuring">
      <button type="button" onClick={activity ? cancel : start}>
        {activity ? 'Cancel' : own ? 'Measure again' : 'Measure in this browser'}
      </button>
      <p role="status">
        <Status {...props} />
      </p>
    </div>
  );
}
