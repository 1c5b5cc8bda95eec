import { type Remote, wrap } from 'comlink';
import { useEffect, useState } from 'preact/hooks';
import type { Party } from './party-worker.ts';

export function startParty(): Remote<Party> {
  return wrap<Party>(new Worker(new URL('party-worker.js', import.meta.url), { type: 'module' }));
}

export interface Outcome<T> {
  value?: T | undefined;
  error?: string;
}

// Parties have state, so their conversations take turns.
let turn: Promise<unknown> = Promise.resolve();

/** The outcome of the latest conversation. Pass a memoized function: a new one starts another. */
export function useConversation<T>(converse: () => Promise<T | undefined>): Outcome<T> {
  const [outcome, setOutcome] = useState<Outcome<T>>({});
  useEffect(() => {
    let current = true;
    turn = turn.then(async () => {
      if (!current) return;
      const next = await converse().then(
        (value) => ({ value }),
        (error: Error) => ({ error: error.message }),
      );
      if (current) setOutcome(next);
    });
    return () => {
      current = false;
    };
  }, [converse]);
  return outcome;
}
