// One worker thread against two, with the keys sent in and the results sent back.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type Encapsulation, saber } from 'saber-wasm';
import { timedAsync } from '../harness.ts';
import type { Source } from './source.ts';

const BATCH = 2000;

const WORKER = `
  import { parentPort } from 'node:worker_threads';
  import { saber } from '${import.meta.resolve('saber-wasm')}';
  parentPort.on('message', (keys) => parentPort.postMessage(saber.encapsulateBatch(keys)));`;

export async function workerSource(): Promise<Source> {
  const pairs = saber.keygenBatch(BATCH);
  const publicKeys = pairs.map((pair) => pair.publicKey);
  const workers = [0, 1].map(
    () => new Worker(new URL(`data:text/javascript,${encodeURIComponent(WORKER)}`), { execArgv: [] }),
  );

  async function spread(count: number): Promise<Encapsulation[]> {
    const replies = workers.slice(0, count).map((worker, index) => {
      worker.postMessage(publicKeys.slice((index * BATCH) / count, ((index + 1) * BATCH) / count));
      return once(worker, 'message');
    });
    return (await Promise.all(replies)).flat(2);
  }

  const sent = await spread(2);
  const secrets = saber.decapsulateBatch(
    sent.map((item) => item.cipherText),
    pairs.map((pair) => pair.secretKey),
  );
  if (String(secrets) !== String(sent.map((item) => item.sharedSecret)))
    throw new Error('The workers gave a wrong answer');

  return {
    cases: [1, 2].map((count) => ({
      key: {
        contender: count === 1 ? '1 worker' : '2 workers',
        set: 'Saber',
        operation: 'encapsulate',
        batch: BATCH,
      },
      sample: timedAsync(() => spread(count)),
    })),
    close: () => Promise.all(workers.map((worker) => worker.terminate())),
  };
}
