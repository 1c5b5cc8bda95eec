// What the box must agree with: the `hpke` package, and the test vector of docs/formats.md.
import { createDecipheriv, createHash } from 'node:crypto';
import { AEAD_AES_256_GCM, CipherSuite, KDF_SHAKE256 } from 'hpke';
import { hpkeKem } from '../../dist/hpke.js';
import { saberX25519 } from '../../dist/hybrid-node.js';

export const shake256 = (outputLength, ...parts) =>
  new Uint8Array(
    parts.reduce((hash, part) => hash.update(part), createHash('shake256', { outputLength })).digest(),
  );

// `hpke` asks WebCrypto for SHAKE256, which only the newest Nodes have there.
const kdf = () => ({ ...KDF_SHAKE256(), Derive: async (input, length) => shake256(length, input) });

export const suite = new CipherSuite(hpkeKem(saberX25519, { id: 0xff03 }), kdf, AEAD_AES_256_GCM);
export const INFO = new TextEncoder().encode('saber-wasm box 1');
export const STREAM_INFO = new TextEncoder().encode('saber-wasm stream 2');

/** The key and the iv of a reply, from either side's HPKE context. */
export const exportReplyKeys = (context, nonce) =>
  context.Export(Uint8Array.of(...Buffer.from('reply'), ...nonce), 44);

export async function openReplyWith(context, reply, aad = new Uint8Array()) {
  const keys = await exportReplyKeys(context, reply.subarray(0, 32));
  const aes = createDecipheriv('aes-256-gcm', keys.subarray(0, 32), keys.subarray(32));
  aes.setAuthTag(reply.subarray(-16)).setAAD(aad);
  return new Uint8Array(Buffer.concat([aes.update(reply.subarray(32, -16)), aes.final()]));
}

export function keyText(kind, key) {
  const prefix = `saber-x25519.${kind}.`;
  // Not in Buffer's shared pool, where the tests of wiping would find this copy.
  return (
    prefix + Buffer.from(Uint8Array.of(...key, ...shake256(8, prefix, key)).buffer).toString('base64url')
  );
}

const counting = (first, length) => Uint8Array.from({ length }, (_, i) => first + i);

export const BOX_INPUTS = { secretKey: counting(0, 32), coins: counting(32, 64), nonce: counting(96, 32) };

export const BOX_VECTOR = {
  secretKey: 'saber-x25519.secret.AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8kJbyS_2eNdA',
  publicKeyDigest: 'ce47f01cbee5108d7a33b3b0e9bd3992b9afb38a186687d96eb05ace912fce57',
  sealedDigest: '1b16f05fead3c29bc073404001a15dd0c2dbcc449fc57de5a3383a6b6afc639b',
  sealedEnd: '0bf8c290ad6fae7e831de0d2a026e8da9dae77b510',
  replyEnd: '17dcf5471afb779a81d5418ea1400e386e6bb21fff4df5',
};

export const STREAM_VECTOR = {
  fingerprint: 'e7c5-28b1-dc23-7c23-d6e1-4f13-aaf0-0502',
  streamDigest: 'ec3830a7113e6c96ab2a89f8741f6f2c0d27fbb5a6bf534cc62122f0c7f3027d',
  replyStreamDigest: '30346e2c54a40e38c3e79525653f10aaa0eb3aecc3b97c6824ac831b55a5652b',
  replyWithContext: '17dcf5471afb77b4e191aad65e7e1adaca08a3a45bcddb',
};
