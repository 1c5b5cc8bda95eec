// Chooses the cores that the main thread may run on, on Linux. A process or thread that it starts
// meanwhile keeps that choice; those that are running already are left as they are.
import { readFileSync } from 'node:fs';
import { run } from '../../tools/programs.ts';

type Work<T> = () => T | Promise<T>;

/** A list such as `0-3,8`. */
function allowedCores(): string {
  return /^Cpus_allowed_list:\s*(.+)$/m.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] as string;
}

function allowCores(list: string): void {
  run('taskset', ['-pc', list, String(process.pid)]);
}

const EVERY_CORE = process.platform === 'linux' ? allowedCores() : undefined;

async function onCores<T>(list: string | undefined, work: Work<T>): Promise<T> {
  if (!list) return work();
  const before = allowedCores();
  allowCores(list);
  try {
    return await work();
  } finally {
    allowCores(before);
  }
}

/** A shared host slows each core at its own times, so taking turns cancels noise only on the same core. */
export function onOneCore<T>(work: Work<T>): Promise<T> {
  return onCores(EVERY_CORE?.split(/[-,]/)[0], work);
}

export function onEveryCore<T>(work: Work<T>): Promise<T> {
  return onCores(EVERY_CORE, work);
}
