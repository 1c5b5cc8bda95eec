// Key files that Bouncy Castle reads and writes.
import { lengthOf, typeError, viewOf } from './bytes.ts';
import * as main from './index.ts';
import { checkOne } from './inputs.ts';
import { fromDer, SEQUENCE, toDer } from './keys/der.ts';
import { badFile, type KeyKind } from './keys/errors.ts';
import { fromPem, toPem } from './keys/pem.ts';
import { SETS } from './sets.ts';
import type { Bytes, Kem, OwnedBytes } from './types.ts';

const MAX_INPUT = 1 << 20;

export interface DecodeOptions {
  /**
   * The sets to accept; by default the twelve of `saber-wasm`. The result's `kem` is one of these,
   * so pass those of `saber-wasm/portable` where you use that.
   */
  sets?: readonly Kem[];
}

function encode(kind: KeyKind, kem: Kem, key: Bytes, format: unknown): string | OwnedBytes {
  const set = SETS.find(({ name }) => name === kem?.name);
  if (!set) throw typeError('kem', 'a parameter set, such as `saber`', kem);
  if (format !== 'pem' && format !== 'der')
    throw typeError('format', "'pem' or 'der'", format, ' that is neither');
  if (kind === 'secret') kem.getPublicKey(key);
  const der = toDer(kind, set, checkOne(set, `${kind}Key`, key));
  if (format === 'der') return der;
  const pem = toPem(kind, der);
  der.fill(0);
  return pem;
}

/** Writes a SubjectPublicKeyInfo: text for `'pem'`, bytes for `'der'`. */
export function encodePublicKey(kem: Kem, publicKey: Bytes, format: 'pem'): string;
export function encodePublicKey(kem: Kem, publicKey: Bytes, format: 'der'): OwnedBytes;
export function encodePublicKey(kem: Kem, publicKey: Bytes, format: 'pem' | 'der'): string | OwnedBytes;
export function encodePublicKey(kem: Kem, publicKey: Bytes, format: 'pem' | 'der'): string | OwnedBytes {
  return encode('public', kem, publicKey, format);
}

/** Checks a secret key, and writes it as unencrypted PKCS#8: text for `'pem'`, bytes for `'der'`. */
export function encodeSecretKey(kem: Kem, secretKey: Bytes, format: 'pem'): string;
export function encodeSecretKey(kem: Kem, secretKey: Bytes, format: 'der'): OwnedBytes;
export function encodeSecretKey(kem: Kem, secretKey: Bytes, format: 'pem' | 'der'): string | OwnedBytes;
export function encodeSecretKey(kem: Kem, secretKey: Bytes, format: 'pem' | 'der'): string | OwnedBytes {
  return encode('secret', kem, secretKey, format);
}

function notAKeyFile(kind: KeyKind, input: string | Uint8Array): Error {
  if (input.length === 0) return badFile('it is empty');
  if (typeof input === 'string') {
    return badFile(
      'the text has no whole "-----BEGIN" line. Pass DER as bytes, and a file\'s contents, not its path',
    );
  }
  const raw = SETS.find(({ lengths }) => lengths[`${kind}Key`] === input.length);
  return badFile(
    `it is neither PEM nor DER${raw ? `, but has the length of a raw ${raw.name} ${kind} key` : ''}`,
  );
}

/** Returns DER that the caller wipes. */
function readDer(kind: KeyKind, input: unknown): Uint8Array {
  const source = typeof input === 'string' ? input : viewOf(input);
  if (source === undefined) throw typeError('input', 'a string, a Uint8Array or an ArrayBuffer', input);
  if ((typeof source === 'string' ? source.length : lengthOf(source)) > MAX_INPUT) {
    throw badFile('the input is over 1 MiB');
  }
  const file = typeof source === 'string' ? source : new Uint8Array(source);
  // No text starts as a long DER sequence does. That test comes first, as a key's bytes could spell PEM.
  if (file[0] === SEQUENCE && file[1] === 0x82) return file as Uint8Array;
  try {
    const der = fromPem(kind, file) ?? (file[0] === SEQUENCE ? (file as Uint8Array).slice() : undefined);
    if (der) return der;
    throw notAKeyFile(kind, file);
  } finally {
    if (typeof file !== 'string') file.fill(0);
  }
}

function decode(kind: KeyKind, input: unknown, options: DecodeOptions | undefined): [Kem, OwnedBytes] {
  const accepted: readonly { name: string }[] = options?.sets ?? Object.values(main);
  if (!Array.isArray(accepted)) throw typeError('options.sets', 'an array of parameter sets', accepted);
  const der = readDer(kind, input);
  let key: OwnedBytes | undefined;
  try {
    const found = fromDer(kind, der);
    key = found.key;
    const kem: Kem | undefined = accepted.find((candidate) => candidate?.name === found.set.name);
    if (!kem) throw badFile(`it is for ${found.set.name}, which is not among options.sets`);
    if (kind === 'secret') kem.getPublicKey(key);
    return [kem, key];
  } catch (error) {
    key?.fill(0);
    throw error;
  } finally {
    der.fill(0);
  }
}

/** Reads a public key from PEM text, or from the bytes of a PEM or DER file, and finds its set. */
export function decodePublicKey(
  input: string | Bytes,
  options?: DecodeOptions,
): { kem: Kem; publicKey: OwnedBytes } {
  const [kem, publicKey] = decode('public', input, options);
  return { kem, publicKey };
}

/** Reads a secret key from PEM text, or from the bytes of a PEM or DER file, and checks it fully. */
export function decodeSecretKey(
  input: string | Bytes,
  options?: DecodeOptions,
): { kem: Kem; secretKey: OwnedBytes } {
  const [kem, secretKey] = decode('secret', input, options);
  return { kem, secretKey };
}
