// X25519 and AES-GCM from WebCrypto. They are exported apart, so that a bundle of the hybrid has no AES.
import { SaberError } from '../errors.ts';
import { withRandomBytes } from '../random.ts';
import type { OwnedBytes } from '../types.ts';
import { wiping } from '../wipe.ts';
import {
  type AesGcm,
  type Decrypt,
  type HeldKey,
  type Refuse,
  rethrow,
  TAG_LENGTH,
  toPkcs8,
  type X25519,
} from './common.ts';

/** Firefox 132 and 133 import no public key if the algorithm is given as a string. */
const CURVE = { name: 'X25519' };

/** Only a generated key comes with its public half. */
interface Scalar {
  privateKey: CryptoKey;
  publicKey?: CryptoKey;
}

const NO_SUBTLE =
  'crypto.subtle is missing. A page must be served over HTTPS or from localhost. ' +
  "Under Jest with jsdom, set testEnvironmentOptions.customExportConditions to ['node']";

async function withSubtle<T>(call: (subtle: SubtleCrypto) => Promise<T>): Promise<T> {
  if (!globalThis.crypto?.subtle) throw new SaberError('NO_X25519', NO_SUBTLE);
  return call(crypto.subtle).catch(rethrow);
}

async function importScalar(bytes: Uint8Array): Promise<Scalar> {
  const importing = withSubtle((subtle) =>
    wiping((secret) => subtle.importKey('pkcs8', secret(toPkcs8(bytes)), CURVE, false, ['deriveBits'])),
  );
  return { privateKey: await importing };
}

/** WebKitGTK's `generateKey` fails once in 256 times (WebKit bug 307095), where an import does not. */
function generateScalar(): Promise<Scalar> {
  const generating = withSubtle((subtle) => subtle.generateKey(CURVE, false, ['deriveBits']));
  return (generating as Promise<Scalar>).catch(() => withRandomBytes(32, importScalar));
}

function importPoint(bytes: Uint8Array): Promise<CryptoKey> {
  return withSubtle((subtle) => subtle.importKey('raw', bytes as OwnedBytes, CURVE, true, []));
}

async function multiply({ privateKey }: Scalar, point: CryptoKey): Promise<Uint8Array> {
  const deriving = crypto.subtle.deriveBits({ ...CURVE, public: point }, privateKey, 256);
  return new Uint8Array(await deriving.catch(rethrow));
}

let basePoint: CryptoKey | undefined;

/** Exporting a JWK would give the point too, but with the scalar in a string that cannot be wiped. */
async function multiplyBase(scalar: Scalar): Promise<Uint8Array> {
  if (scalar.publicKey) return new Uint8Array(await crypto.subtle.exportKey('raw', scalar.publicKey));
  basePoint ??= await importPoint(new Uint8Array(32).fill(9, 0, 1));
  return multiply(scalar, basePoint);
}

export const webCryptoX25519: X25519<Scalar, CryptoKey> = {
  generateScalar,
  importScalar,
  importPoint,
  multiplyBase,
  multiply,
};

const name = 'AES-GCM';

function importAesKey(key: OwnedBytes): Promise<CryptoKey> {
  return crypto.subtle.importKey('raw', key, { name }, false, ['encrypt', 'decrypt']);
}

async function encrypt(
  key: CryptoKey,
  iv: OwnedBytes,
  aad: OwnedBytes,
  message: OwnedBytes,
): Promise<OwnedBytes> {
  return new Uint8Array(await crypto.subtle.encrypt({ name, iv, additionalData: aad }, key, message));
}

async function decrypt(
  key: CryptoKey,
  iv: OwnedBytes,
  aad: OwnedBytes,
  body: OwnedBytes,
  refuse: Refuse,
): Promise<OwnedBytes> {
  try {
    return new Uint8Array(await crypto.subtle.decrypt({ name, iv, additionalData: aad }, key, body));
  } catch (error) {
    // WebCrypto has this one name for a wrong tag and for a lack of memory.
    if ((error as Error).name === 'OperationError') refuse(error);
    throw error;
  }
}

async function hold(rawKey: OwnedBytes): Promise<HeldKey> {
  const key = await importAesKey(rawKey);
  return {
    encrypt: async (iv, aad, message) => [await encrypt(key, iv, aad, message)],
    decrypt: (iv, aad, body, refuse, unpadded) =>
      wiping(async (secret) => {
        const padded = secret(await decrypt(key, iv, aad, body, refuse));
        return padded.slice(0, unpadded(padded));
      }),
  };
}

export const webCryptoAesGcm: AesGcm = {
  async encrypt(key, iv, aad, body): Promise<void> {
    body.set(await encrypt(await importAesKey(key), iv, aad, body.subarray(0, -TAG_LENGTH)));
  },
  decrypter(body): Decrypt {
    const copy = new Uint8Array(body);
    return async (key, iv, aad, refuse) => decrypt(await importAesKey(key), iv, aad, copy, refuse);
  },
  hold,
};
