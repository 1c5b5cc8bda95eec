// box.ts on `node:crypto`, which spares each call WebCrypto's trips through Node's thread pool.
import { createBox } from './box/keys.ts';
import type { Box } from './box/types.ts';
import { saberX25519 } from './hybrid-node.ts';
import { nodeAesGcm } from './platform/node.ts';

export { keyBytes } from './box/key-text.ts';
export { sealedSize } from './box/streams.ts';
export { SaberError } from './errors.ts';

const box = /* @__PURE__ */ createBox(saberX25519, nodeAesGcm);

export const generateKeys: Box['generateKeys'] = box.generateKeys;
export const importPublicKey: Box['importPublicKey'] = box.importPublicKey;
export const importSecretKey: Box['importSecretKey'] = box.importSecretKey;
