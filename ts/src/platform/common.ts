// What the hybrid and the box need of a platform: X25519 (RFC 7748) and AES-GCM.
import { SaberError } from '../errors.ts';
import type { OwnedBytes } from '../types.ts';

/** `Scalar` and `Point` are the platform's own key objects. An import reads its bytes at once. */
export interface X25519<Scalar, Point> {
  generateScalar(): Promise<Scalar>;
  importScalar(bytes: Uint8Array): Promise<Scalar>;
  importPoint(bytes: Uint8Array): Promise<Point>;
  /** The scalar's public key. */
  multiplyBase(scalar: Scalar): Promise<Uint8Array>;
  multiply(scalar: Scalar, point: Point): Promise<Uint8Array>;
}

/** Every input is valid, so any error of the platform's but a passing fault means that it lacks X25519. */
export function rethrow(error: unknown): never {
  if (/^(Range|Internal|Operation)Error|out of memory/.test(String(error))) throw error;
  const message = 'X25519 is not available. Update the browser or runtime, or turn FIPS mode off';
  throw new SaberError('NO_X25519', message, error);
}

/** RFC 8410's private key, up to the scalar. */
const PKCS8_HEADER = [48, 46, 2, 1, 0, 48, 5, 6, 3, 43, 101, 110, 4, 34, 4, 32];

/** A new array, which the caller must wipe. */
export function toPkcs8(scalar: Uint8Array): OwnedBytes {
  const pkcs8 = new Uint8Array(48);
  pkcs8.set(PKCS8_HEADER);
  pkcs8.set(scalar, 16);
  // WebKitGTK refuses a scalar whose first byte is 0 (WebKit bug 307095). X25519 ignores this bit.
  pkcs8[16] = (scalar[0] as number) | 1;
  return pkcs8;
}

export const TAG_LENGTH = 16;

/** Throws the box's error for a wrong tag, given the platform's. */
export type Refuse = (cause: unknown) => never;

/**
 * AES-256-GCM. A `body` is a message, and then 16 bytes for its tag. A single message may be 256 MiB, so
 * its two calls make the fewest copies that the platform allows.
 */
export interface AesGcm {
  /** Encrypts in place. */
  encrypt(key: OwnedBytes, iv: OwnedBytes, aad: OwnedBytes, body: OwnedBytes): Promise<void>;
  /** Copies `body` at once, to decrypt it when its key is known. */
  decrypter(body: Uint8Array): Decrypt;
  /** Imports a key once, for all the frames of a stream. */
  hold(key: OwnedBytes): Promise<HeldKey>;
}

export type Decrypt = (
  key: OwnedBytes,
  iv: OwnedBytes,
  aad: OwnedBytes,
  refuse: Refuse,
) => Promise<OwnedBytes>;

/** Padding lies within a message's last block of this length. */
export const PADDING_BLOCK = 256;

/** How many of these bytes come before the padding. They may be the whole message, or only its last block. */
export type Unpadded = (bytes: Uint8Array) => number;

export interface HeldKey {
  /** Gives the body in one or more parts. */
  encrypt(iv: OwnedBytes, aad: OwnedBytes, message: OwnedBytes): Promise<OwnedBytes[]>;
  /** Gives the message without its padding, in a buffer of exactly its length. */
  decrypt(
    iv: OwnedBytes,
    aad: OwnedBytes,
    body: OwnedBytes,
    refuse: Refuse,
    unpadded: Unpadded,
  ): Promise<OwnedBytes>;
}
