import { inSteps } from '../harness.ts';

/** Shows a run's progress on standard error: in place on a terminal, and in tenths in a log. */
export function progressPrinter(label: string): (fraction: number) => void {
  const { stderr } = process;
  return inSteps(stderr.isTTY ? 1 : 10, (percent) => {
    stderr.write(`${label}: ${percent}%${stderr.isTTY && percent < 100 ? '\r' : '\n'}`);
  });
}
