// The box's two uses of a TransformStream: to turn chunks into others, and to parse chunks that were cut anywhere.
import { asSaberError, SaberError } from '../errors.ts';
import type { OwnedBytes } from '../types.ts';
import { viewChunk } from './inputs.ts';
import { orText, refuse } from './refusals.ts';
import type { BoxStream } from './types.ts';

/** Hands a chunk to the reader. If the reader has left, it wipes the chunk and throws. */
export type Emit = (chunk: OwnedBytes) => void;
type Step = (emit: Emit) => Promise<void>;

interface Steps {
  start: Step;
  /** Runs inside the caller's `write`. The step that it returns runs later, in that write's turn. */
  write(bytes: Uint8Array): Step;
  /** Runs only if the writer closes the stream, and not if it aborts. */
  close: Step;
  /** Runs when the stream has closed or failed. */
  cleanUp?(): void;
}

export function transforming({ start, write, close, cleanUp }: Steps): BoxStream {
  const waiting: Step[] = [];
  let hasStarted = false;
  let hasEnded = false;

  function end(): void {
    hasEnded = true;
    cleanUp?.();
  }

  async function run(step: Step, output: TransformStreamDefaultController<OwnedBytes>): Promise<void> {
    hasStarted = true;
    try {
      await step((chunk) => {
        try {
          if (hasEnded) throw new Error('The stream has ended');
          output.enqueue(chunk);
        } catch (error) {
          chunk.fill(0);
          end();
          throw error;
        }
      });
    } catch (error) {
      // After a cancel or an abort, the stream has its reason already, and gives it to the next write.
      if (hasEnded) return;
      end();
      throw asSaberError(error);
    }
  }

  // Node's `pipeline` lets its source refill a buffer as soon as `write` returns. `transform` runs after that, but
  // the engine asks for a chunk's size inside `write`. This must not throw, so an error waits for its turn.
  function size(chunk: unknown): number {
    try {
      if (!hasEnded) waiting.push(write(viewChunk(chunk)));
    } catch (error) {
      waiting.push(() => Promise.reject(error));
    }
    return 1;
  }

  const transformer: Transformer<unknown, OwnedBytes> & { cancel(): void } = {
    start: (output) => run(start, output),
    transform: (_, output) => run(waiting.shift() as Step, output),
    flush: (output) => run(close, output).then(end),
    cancel: end,
  };
  const stream = new TransformStream(transformer, { highWaterMark: 1, size });
  if (hasStarted) return stream;
  // An old setting of workerd ignores the steps, and would pass the plaintext straight through.
  throw new SaberError('INTERRUPTED', "Streams need workerd's compatibility date of 2024-12-16 or later");
}

/**
 * The parser yields how many bytes it wants next, and gets them at the start of a buffer that is used again.
 * The input must end exactly where the parser does.
 */
export function parsing(parse: (emit: Emit) => AsyncGenerator<number, void, OwnedBytes>): BoxStream {
  let parser: ReturnType<typeof parse>;
  let wanted: IteratorResult<number>;
  let gathered = new Uint8Array();
  let filled = 0;
  return transforming({
    async start(emit): Promise<void> {
      parser = parse(emit);
      wanted = await parser.next();
    },
    // Sealed bytes need no copy. If the caller changes them meanwhile, they do not open.
    write: (bytes) => async () => {
      for (let at = 0; at < bytes.length; ) {
        if (wanted.done) refuse('The stream has bytes after its end');
        if (gathered.length < wanted.value) gathered = new Uint8Array(wanted.value);
        const count = Math.min(wanted.value - filled, bytes.length - at);
        gathered.set(bytes.subarray(at, at + count), filled);
        at += count;
        filled += count;
        if (filled < wanted.value) return;
        filled = 0;
        wanted = await parser.next(gathered.subarray(0, wanted.value));
      }
    },
    async close(): Promise<void> {
      if (!wanted.done)
        refuse(orText(gathered.subarray(0, filled), 'The stream was cut short before its end'));
    },
  });
}
