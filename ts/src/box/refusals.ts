// Why sealed bytes do not open.
import { SaberError } from '../errors.ts';

export const NOT_OURS = 'The data was changed or cut short, or was sealed for another key or context';
export const NOT_THE_REPLY =
  'The reply was changed or cut short, or does not answer this request and context';

export function refuse(reason: string, cause?: unknown): never {
  throw new SaberError('CANNOT_OPEN', reason, cause);
}

const TELLING_LENGTH = 32;
/** Printable ASCII, perhaps after a byte order mark. Fewer than eight sealed bytes could look so by chance. */
const TEXT = /^(\xef\xbb\xbf)?[\t-\r -~]{8,}$/;

/** The reason to give if these bytes do not open. Sealed bytes look random, so a short start tells text from them. */
export function orText(sealed: Uint8Array, reason: string): string {
  const isText = TEXT.test(String.fromCharCode(...sealed.subarray(0, TELLING_LENGTH)));
  return isText ? 'These bytes are text, and not sealed data' : reason;
}

/** Refuses these bytes later, when their buffer may hold others. */
export function refusing(sealed: Uint8Array, reason: string): (cause?: unknown) => never {
  const start = sealed.slice(0, TELLING_LENGTH);
  return (cause) => refuse(orText(start, reason), cause);
}
