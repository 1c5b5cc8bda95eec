// The four streams. Each is a header that gives its keys, and then frames. docs/formats.md has the bytes.
import { typeError } from '../bytes.ts';
import { SaberError } from '../errors.ts';
import type { AesGcm } from '../platform/common.ts';
import { withRandomBytes } from '../random.ts';
import type { PreparedHybridPublicKey, PreparedHybridSecretKey } from '../types.ts';
import { type Begin, framesLength, MAX_SIZE, openFrames, sealFrames } from './frames.ts';
import { checkForm, HEADER_LENGTH, isUnpadded, readHeader, writeHeader } from './header.ts';
import { copyContext, readOptions } from './inputs.ts';
import { NOT_OURS, NOT_THE_REPLY } from './refusals.ts';
import { NONCE_LENGTH, replyKeys, setupKeys } from './schedule.ts';
import type { BoxStream } from './types.ts';

function checkSize(name: string, size: unknown): number {
  if (typeof size !== 'number') throw typeError(name, 'a number', size);
  if (Number.isInteger(size) && size >= 0 && size <= MAX_SIZE) return size;
  throw new SaberError(
    'INVALID_LENGTH',
    `${name} must be a whole number from 0 to ${MAX_SIZE}, but is ${size}`,
  );
}

/** How many bytes `sealStream({ size })` gives, for a store that wants the length in advance. */
export function sealedSize(size: number): number {
  return HEADER_LENGTH + framesLength(checkSize('size', size));
}

export function sealStream(aes: AesGcm, recipient: PreparedHybridPublicKey, options: unknown): BoxStream {
  const { context, size } = readOptions(options, ['context', 'size']);
  const checked = { context, size: size === undefined ? size : checkSize('options.size', size) };
  return sealFrames(aes, checked, HEADER_LENGTH, async (secret, header) =>
    setupKeys(secret, 'stream', await writeHeader(recipient, 'stream', header)),
  );
}

export function openStream(aes: AesGcm, own: PreparedHybridSecretKey, options: unknown): BoxStream {
  const begin: Begin = async (secret, header) => {
    checkForm('stream', header);
    return setupKeys(secret, isUnpadded(header) ? 'unpaddedStream' : 'stream', await readHeader(own, header));
  };
  return openFrames(aes, copyContext(options), NOT_OURS, HEADER_LENGTH, begin, isUnpadded);
}

export function sealReplyStream(aes: AesGcm, exporter: Uint8Array, options: unknown): BoxStream {
  return sealFrames(aes, { context: copyContext(options) }, NONCE_LENGTH, async (secret, nonce) => {
    withRandomBytes(NONCE_LENGTH, (drawn) => nonce.set(drawn));
    return replyKeys(secret, 'stream', exporter, nonce);
  });
}

export function openReplyStream(aes: AesGcm, exporter: Uint8Array, options: unknown): BoxStream {
  return openFrames(aes, copyContext(options), NOT_THE_REPLY, NONCE_LENGTH, async (secret, nonce) =>
    replyKeys(secret, 'stream', exporter, nonce),
  );
}
