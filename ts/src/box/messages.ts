// Seals and opens single messages and their replies. docs/formats.md has the bytes.
import type { AesGcm } from '../platform/common.ts';
import { withRandomBytes } from '../random.ts';
import type { OwnedBytes, PreparedHybridPublicKey, PreparedHybridSecretKey } from '../types.ts';
import { wiping } from '../wipe.ts';
import { checkForm, HEADER_LENGTH, readHeader, writeHeader } from './header.ts';
import { checkLongEnough, copyContext, copyMessage, viewSealed } from './inputs.ts';
import { NOT_OURS, NOT_THE_REPLY, refuse, refusing } from './refusals.ts';
import { NONCE_LENGTH, replyKeys, setupKeys } from './schedule.ts';

/** Fills `keptExporter`, if a reply is wanted. */
export function seal(
  aes: AesGcm,
  recipient: PreparedHybridPublicKey,
  message: unknown,
  options: unknown,
  keptExporter?: Uint8Array,
): Promise<OwnedBytes> {
  return wiping(async (secret) => {
    const context = copyContext(options);
    const sealed = secret(copyMessage(message, HEADER_LENGTH, 'sealStream'));
    const { key, iv, exporter } = setupKeys(
      secret,
      'message',
      await writeHeader(recipient, 'message', sealed),
    );
    await aes.encrypt(key, iv, context, sealed.subarray(HEADER_LENGTH));
    keptExporter?.set(exporter);
    return sealed;
  });
}

/** Fills `keptExporter`, if a reply is wanted. */
export function open(
  aes: AesGcm,
  own: PreparedHybridSecretKey,
  input: unknown,
  options: unknown,
  keptExporter?: Uint8Array,
): Promise<OwnedBytes> {
  return wiping(async (secret) => {
    const context = copyContext(options);
    const sealed = viewSealed('sealed', input, HEADER_LENGTH, 'openStream');
    checkForm('message', sealed);
    checkLongEnough('sealed', sealed, HEADER_LENGTH);
    const decrypt = aes.decrypter(sealed.subarray(HEADER_LENGTH));
    const { key, iv, exporter } = setupKeys(secret, 'message', await readHeader(own, sealed));
    const message = await decrypt(key, iv, context, (cause) => refuse(NOT_OURS, cause));
    keptExporter?.set(exporter);
    return message;
  });
}

export function sealReply(
  aes: AesGcm,
  exporter: Uint8Array,
  message: unknown,
  options: unknown,
): Promise<OwnedBytes> {
  return wiping(async (secret) => {
    const context = copyContext(options);
    const reply = secret(copyMessage(message, NONCE_LENGTH, 'sealReplyStream'));
    withRandomBytes(NONCE_LENGTH, (nonce) => reply.set(nonce));
    const { key, iv } = replyKeys(secret, 'message', exporter, reply.subarray(0, NONCE_LENGTH));
    await aes.encrypt(key, iv, context, reply.subarray(NONCE_LENGTH));
    return reply;
  });
}

export function openReply(
  aes: AesGcm,
  exporter: Uint8Array,
  input: unknown,
  options: unknown,
): Promise<OwnedBytes> {
  return wiping((secret) => {
    const context = copyContext(options);
    const reply = viewSealed('reply', input, NONCE_LENGTH, 'openReplyStream');
    checkLongEnough('reply', reply, NONCE_LENGTH);
    const decrypt = aes.decrypter(reply.subarray(NONCE_LENGTH));
    const { key, iv } = replyKeys(secret, 'message', exporter, reply.subarray(0, NONCE_LENGTH));
    return decrypt(key, iv, context, refusing(reply, NOT_THE_REPLY));
  });
}
