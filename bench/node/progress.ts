/** Shows a run's progress on standard error: in place on a terminal, and in tenths in a log. */
export function progressPrinter(label: string): (fraction: number) => void {
  const step = process.stderr.isTTY ? 1 : 10;
  let shown = -1;
  return (fraction) => {
    const percent = step * Math.floor((100 * fraction) / step);
    if (percent === shown) return;
    shown = percent;
    process.stderr.write(`${label}: ${percent}%${process.stderr.isTTY && percent < 100 ? '\r' : '\n'}`);
  };
}
