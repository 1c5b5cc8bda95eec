// Starts, shows and cancels a measurement.
import { proxy, wrap } from 'comlink';
import type { JSX } from 'preact';
import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { Verdict } from '../ui/controls.tsx';
import { Origin } from '../ui/Figure.tsx';
import type { Run, RunSuite, Suite } from './bench-worker.ts';

export interface Measuring {
  run?: Run;
  error?: string;
  /** From 0 to 1, while it waits or runs. */
  progress?: number;
  start(): void;
  cancel(): void;
}

// Two at once would slow each other down.
let turn: Promise<unknown> = Promise.resolve();

function runInWorker(
  suite: Suite,
  rounds: number,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Run | undefined> {
  if (signal.aborted) return Promise.resolve(undefined);
  const worker = new Worker(new URL('bench-worker.js', import.meta.url), { type: 'module' });
  return new Promise<Run | undefined>((resolve, reject) => {
    signal.onabort = () => resolve(undefined);
    worker.onerror = () => reject(new Error('the worker did not load'));
    wrap<RunSuite>(worker)(suite, rounds, proxy(onProgress)).then(resolve, reject);
  }).finally(() => worker.terminate());
}

export function useMeasuring(suite: Suite, rounds = 7): Measuring {
  const [state, setState] = useState<Pick<Measuring, 'run' | 'error' | 'progress'>>({});
  const running = useRef<AbortController | undefined>(undefined);

  const start = useCallback(() => {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const update = (change: typeof state): void => {
      if (!signal.aborted) setState(({ run }) => ({ run, ...change }));
    };
    update({ progress: 0 });
    turn = turn
      .then(() => runInWorker(suite, rounds, signal, (progress) => update({ progress })))
      .then(
        (run) => update({ run }),
        (error: Error) => update({ error: error.message }),
      )
      .then(() => running.current?.signal === signal && running.current.abort());
  }, [suite, rounds]);

  function cancel(): void {
    running.current?.abort();
    setState(({ run }) => ({ run }));
  }
  return { ...state, start, cancel };
}

/** With `onSight`, it starts by itself once the reader stops at its figure. */
export function MeasureButton({
  measuring,
  onSight,
}: {
  measuring: Measuring;
  onSight?: boolean;
}): JSX.Element {
  const { run, error, progress, start, cancel } = measuring;
  const box = useRef<HTMLDivElement>(null);
  const untouched = useRef(true);

  useEffect(() => {
    if (!onSight) return;
    let timer: number | undefined;
    const observer = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      if (!entries.at(-1)?.isIntersecting) return;
      timer = window.setTimeout(() => {
        observer.disconnect();
        if (untouched.current) start();
      }, 300);
    });
    observer.observe(box.current?.closest('figure') as Element);
    return () => observer.disconnect();
  }, [onSight, start]);

  function toggle(): void {
    untouched.current = false;
    (progress === undefined ? start : cancel)();
  }

  return (
    <div class="controls" ref={box}>
      <button type="button" onClick={toggle}>
        {progress !== undefined ? 'Cancel' : run ? 'Measure again' : 'Measure in this browser'}
      </button>
      {progress !== undefined ? (
        <progress aria-label="Measuring" value={progress} />
      ) : (
        run && <Origin of="live" />
      )}
      {error && <Verdict good={false}>The measurement failed: {error}</Verdict>}
    </div>
  );
}
