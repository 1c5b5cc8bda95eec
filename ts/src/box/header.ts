// What a message or a stream starts with: a byte that names its form, and then the hybrid's ciphertext.
import type { SaberError } from '../errors.ts';
import { HYBRID } from '../inputs.ts';
import type { OwnedBytes, PreparedHybridPublicKey, PreparedHybridSecretKey } from '../types.ts';
import { NOT_OURS, orText, refuse } from './refusals.ts';
import type { Form } from './schedule.ts';

export const HEADER_LENGTH: number = 1 + HYBRID.lengths.cipherText;
const FIRST_BYTE = { message: 1, unpaddedStream: 2, stream: 3 };

/** Fills the start of `sealed`, and gives the shared secret. */
export async function writeHeader(
  recipient: PreparedHybridPublicKey,
  form: Form,
  sealed: Uint8Array,
): Promise<OwnedBytes> {
  const { cipherText, sharedSecret } = await recipient.encapsulate();
  sealed[0] = FIRST_BYTE[form];
  sealed.set(cipherText, 1);
  return sharedSecret;
}

/** Streams that start with 02 have no padding. Nothing writes them, but users have stored them. */
export const isUnpadded = (sealed: Uint8Array): boolean => sealed[0] === FIRST_BYTE.unpaddedStream;

export function checkForm(form: Form, sealed: Uint8Array): void {
  const first = isUnpadded(sealed) ? FIRST_BYTE.stream : (sealed[0] ?? FIRST_BYTE[form]);
  if (first === FIRST_BYTE[form]) return;
  if (first === FIRST_BYTE.message) refuse('This is a single message. Use open');
  if (first === FIRST_BYTE.stream) refuse('This is a stream. Use openStream');
  refuse(orText(sealed, `The first byte is not 0${FIRST_BYTE[form]}, so this is no sealed ${form}`));
}

/** Gives the shared secret. */
export function readHeader(own: PreparedHybridSecretKey, sealed: Uint8Array): Promise<OwnedBytes> {
  return own.decapsulate(sealed.subarray(1, HEADER_LENGTH)).catch((error: SaberError) => {
    if (error.code === 'LOW_ORDER_POINT') refuse(NOT_OURS, error);
    throw error;
  });
}
