// The key and the ciphertext that a reader carries by hand. Any bytes of the right length are valid to
// Saber, so each goes with a check, without which one changed letter would silently give another secret.
import { sha256 } from '@noble/hashes/sha2.js';
import type { Encapsulation } from 'saber-wasm';
import { decodePublicKey, encodePublicKey } from 'saber-wasm/keys';
import { SETS, setNamed } from '../sets.ts';
import { count, toHex } from '../ui/values.tsx';
import { type Block, fromArmour, refusal, toArmour } from './armour.ts';

type Bytes = Uint8Array<ArrayBuffer>;

export interface CarriedKey {
  set: string;
  publicKey: Bytes;
  /** False if it came without its check, as from another program. */
  checked: boolean;
}

/** A key's check is of its bytes. A ciphertext's is of the secret, so it also shows that the secrets agree. */
export function checkOf(bytes: Bytes): string {
  return toHex(sha256(bytes).subarray(0, 4));
}

export function writeKey(set: string, publicKey: Bytes): string {
  const bytes = encodePublicKey(setNamed(set), publicKey, 'der');
  return toArmour('public key', { bytes, check: checkOf(bytes) });
}

export function readKey(pasted: string): CarriedKey {
  const { bytes, check } = fromArmour('public key', pasted);
  if (check && check !== checkOf(bytes)) {
    throw new Error('This key was changed on the way: it does not match its “check” line. Copy it again.');
  }
  try {
    const { kem, publicKey } = decodePublicKey(bytes);
    return { set: kem.name, publicKey, checked: check !== undefined };
  } catch {
    throw refusal(
      'public key',
      pasted,
      SETS.some(({ lengths }) => lengths.cipherText === bytes.length)
        ? 'This looks like a ciphertext. This box takes a public key.'
        : 'This is not a whole Saber public key. Part may be missing, or it is for another algorithm.',
    );
  }
}

export function writeCipherText({ cipherText, sharedSecret }: Encapsulation): string {
  return toArmour('ciphertext', { bytes: cipherText, check: checkOf(sharedSecret) });
}

/** Also gives those of Alice's `sets` that it may be for. The first is the one that she is showing. */
export function readCipherText(sets: [string, ...string[]], pasted: string): Block & { fitting: string[] } {
  const block = fromArmour('ciphertext', pasted);
  const lengthFor = (set: string): number => setNamed(set).lengths.cipherText;
  const [set] = sets;
  const found = block.bytes.length;
  const fitting = sets.filter((each) => lengthFor(each) === found);
  if (fitting.length > 0) return { ...block, fitting };
  const other = SETS.find(({ lengths }) => lengths.cipherText === found);
  throw refusal(
    'ciphertext',
    pasted,
    other
      ? `This has the size of a ${other.name} ciphertext, but your key is for ${set}.`
      : `This text holds ${count(found)} bytes, but a ${set} ciphertext has ${count(lengthFor(set))}. Copy the ciphertext again, with nothing around it.`,
  );
}
