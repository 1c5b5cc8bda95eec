// Checks and copies what the box is given, before its first `await`.
import { lengthOf, plainView, typeError, viewOf } from '../bytes.ts';
import { reading, SaberError } from '../errors.ts';
import { TAG_LENGTH } from '../platform/common.ts';
import type { OwnedBytes } from '../types.ts';
import { wiping } from '../wipe.ts';
import { orText, refuse } from './refusals.ts';
import type { SealStreamOptions } from './types.ts';

const MAX_MESSAGE = 256 << 20;
const NO_CONTEXT = /* @__PURE__ */ new Uint8Array();
const BYTES = 'a Uint8Array or an ArrayBuffer';
const CARRYING_BYTES = 'JSON and text cannot carry bytes: see "Sealed bytes in JSON" in docs/box.md';

function checkLimit(name: string, messageLength: number): void {
  if (messageLength > MAX_MESSAGE)
    throw new SaberError('INVALID_LENGTH', `${name} is over the limit of 256 MiB`);
}

/** If the value is a Blob, or a stream of the web or of Node, this names the call that takes its contents. */
function streamAdvice(name: string, value: unknown, streamCall?: string): string {
  const isStream = reading(name, () => ['stream', 'getReader', 'pipe'].some((key) => key in Object(value)));
  return isStream && streamCall ? `. Pipe a file or a stream through ${streamCall}` : '';
}

/** The bytes of a message, with room before and after them. */
function copyBytes(
  name: string,
  value: unknown,
  before: number,
  after: number,
  streamCall?: string,
): OwnedBytes {
  return wiping((secret) => {
    if (typeof value === 'string') checkLimit(name, value.length);
    const bytes = typeof value === 'string' ? secret(new TextEncoder().encode(value)) : viewOf(value);
    if (!bytes) throw typeError(name, `a string, ${BYTES}`, value, streamAdvice(name, value, streamCall));
    checkLimit(name, lengthOf(bytes));
    const copy = new Uint8Array(before + lengthOf(bytes) + after);
    copy.set(bytes, before);
    return copy;
  });
}

/** The message where it will be sealed in place: after room for a header, and before room for the tag. */
export function copyMessage(value: unknown, header: number, streamCall: string): OwnedBytes {
  return copyBytes('message', value, header, TAG_LENGTH, streamCall);
}

/** Reading options can run the caller's code, so it comes before the other argument is looked at. */
export function readOptions(options: unknown, names: string[]): { context: OwnedBytes; size?: unknown } {
  if (options === undefined) return { context: NO_CONTEXT };
  const { context, size } = reading('options', () => {
    // An option that is passed bare or misspelt would otherwise be ignored, and a context would bind nothing.
    const isObject = Object.prototype.toString.call(options) === '[object Object]';
    if (!isObject || Object.keys(options as object).some((key) => !names.includes(key))) {
      throw typeError(
        'options',
        `{ ${names.join(', ')} }`,
        options,
        isObject ? ' with another property' : '',
      );
    }
    const { context, size } = options as SealStreamOptions;
    return { context, size };
  });
  return { context: context === undefined ? NO_CONTEXT : copyBytes('options.context', context, 0, 0), size };
}

export const copyContext = (options: unknown): OwnedBytes => readOptions(options, ['context']).context;

/** A view of a sealed message or reply, whose header has that length. */
export function viewSealed(name: string, value: unknown, header: number, streamCall: string): Uint8Array {
  const bytes = viewOf(value);
  if (bytes) {
    checkLimit(name, lengthOf(bytes) - header - TAG_LENGTH);
    return plainView(bytes);
  }
  const mayBeJson = value && (typeof value === 'string' || typeof value === 'object');
  const advice = streamAdvice(name, value, streamCall) || (mayBeJson ? `. ${CARRYING_BYTES}` : '');
  throw typeError(name, BYTES, value, advice);
}

export function checkLongEnough(name: string, sealed: Uint8Array, header: number): void {
  const least = header + TAG_LENGTH;
  if (sealed.length < least)
    refuse(orText(sealed, `${name} has ${sealed.length} bytes, but must have at least ${least}`));
}

export function viewChunk(value: unknown): Uint8Array {
  const bytes = viewOf(value);
  if (bytes) return plainView(bytes);
  const advice = typeof value === 'string' ? '. Pipe text through a TextEncoderStream first' : '';
  throw typeError('A chunk', BYTES, value, advice);
}
