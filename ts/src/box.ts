// The box on WebCrypto. In Node, the package's exports lead to box-node.ts instead.
import { createBox } from './box/keys.ts';
import type { Box } from './box/types.ts';
import { saberX25519 } from './hybrid.ts';
import { webCryptoAesGcm } from './platform/webcrypto.ts';

export { keyBytes } from './box/key-text.ts';
export { sealedSize } from './box/streams.ts';
export type {
  BoxKeys,
  BoxOptions,
  BoxPublicKey,
  BoxSecretKey,
  BoxStream,
  Message,
  ReceivedRequest,
  SealedRequest,
  SealStreamOptions,
} from './box/types.ts';
export { SaberError, type SaberErrorCode } from './errors.ts';
export type { Bytes, OwnedBytes } from './types.ts';

const box = /* @__PURE__ */ createBox(saberX25519, webCryptoAesGcm);

/**
 * Makes a key pair, as a line of text each.
 * @param seed A 32-byte secret key of `saber-wasm/hybrid`, to get its text. Drawn for you if left out.
 */
export const generateKeys: Box['generateKeys'] = box.generateKeys;

/**
 * Prepares a public key from its text, or from the hybrid's 1,024 bytes. Do it once, and keep the result.
 * @throws {SaberError} `INVALID_KEY_TEXT` if the text is damaged, or is another kind of key.
 */
export const importPublicKey: Box['importPublicKey'] = box.importPublicKey;

/**
 * Prepares a secret key from its text, or from the hybrid's 32 bytes. Do it once, and keep the result.
 * @throws {SaberError} `INVALID_KEY_TEXT` if the text is damaged, or is another kind of key.
 */
export const importSecretKey: Box['importSecretKey'] = box.importSecretKey;
