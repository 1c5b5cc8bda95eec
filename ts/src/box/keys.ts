// The box's key objects: Saber-X25519's keys, prepared to seal and to open.
import { destroyedKey, method } from '../errors.ts';
import type { AesGcm } from '../platform/common.ts';
import type { Destroyable, Hybrid, PreparedHybridPublicKey, PreparedHybridSecretKey } from '../types.ts';
import { destroyable, wiping } from '../wipe.ts';
import { fingerprintOf, readKey, toText } from './key-text.ts';
import { open, openReply, seal, sealReply } from './messages.ts';
import { EXPORTER_LENGTH } from './schedule.ts';
import { openReplyStream, openStream, sealReplyStream, sealStream } from './streams.ts';
import type { Box, BoxPublicKey, BoxSecretKey } from './types.ts';

export function sender(aes: AesGcm, recipient: PreparedHybridPublicKey, publicKey: Uint8Array): BoxPublicKey {
  return Object.freeze<BoxPublicKey>({
    text: toText('public', publicKey),
    fingerprint: fingerprintOf(publicKey),
    seal: method((message, options) => seal(aes, recipient, message, options)),
    sealStream: (options) => sealStream(aes, recipient, options),
    request: method(async (message, requestOptions) => {
      const exporter = new Uint8Array(EXPORTER_LENGTH);
      return {
        sealed: await seal(aes, recipient, message, requestOptions, exporter),
        openReply: method((reply, options) => openReply(aes, exporter, reply, options)),
        openReplyStream: (options) => openReplyStream(aes, exporter, options),
      };
    }),
  });
}

function receiver(aes: AesGcm, key: PreparedHybridSecretKey): BoxSecretKey {
  let live: PreparedHybridSecretKey | undefined = key;
  const own = (): PreparedHybridSecretKey => live ?? destroyedKey();
  const methods: Omit<BoxSecretKey, keyof Destroyable> = {
    publicKey: toText('public', key.publicKey),
    fingerprint: fingerprintOf(key.publicKey),
    open: method((sealed, options) => open(aes, own(), sealed, options)),
    openStream: (options) => openStream(aes, own(), options),
    receive: method(async (sealed, requestOptions) => {
      const exporter = new Uint8Array(EXPORTER_LENGTH);
      return {
        message: await open(aes, own(), sealed, requestOptions, exporter),
        sealReply: method((reply, options) => sealReply(aes, exporter, reply, options)),
        sealReplyStream: (options) => sealReplyStream(aes, exporter, options),
      };
    }),
  };
  return destroyable(methods, () => {
    key.destroy();
    live = undefined;
  });
}

export function createBox(hybrid: Hybrid, aes: AesGcm): Box {
  return {
    generateKeys: method((seed) =>
      wiping(async (secret) => {
        const { publicKey, secretKey } = await hybrid.keygen(seed);
        secret(secretKey);
        return { publicKey: toText('public', publicKey), secretKey: toText('secret', secretKey) };
      }),
    ),
    importPublicKey: method(async (input) => {
      const publicKey = readKey('public', input);
      return sender(aes, await hybrid.preparePublicKey(publicKey), publicKey);
    }),
    importSecretKey: method((input) =>
      wiping(async (secret) =>
        receiver(aes, await hybrid.prepareSecretKey(secret(readKey('secret', input)))),
      ),
    ),
  };
}
