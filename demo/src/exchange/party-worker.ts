// One side of an exchange. It uses the package as any application would, and its secret key never leaves.
import { expose } from 'comlink';
import * as saberWasm from 'saber-wasm';
import { decodePublicKey, encodePublicKey } from 'saber-wasm/keys';

type Bytes = Uint8Array<ArrayBuffer>;

const NONCE_LENGTH = 12;
let key: saberWasm.PreparedSecretKey | undefined;
let secret: Bytes;

async function messageKey(): Promise<CryptoKey> {
  if (!crypto.subtle)
    throw new Error('Encrypting needs WebCrypto, which browsers offer only over HTTPS or on localhost.');
  const material = await crypto.subtle.importKey('raw', secret, 'HKDF', false, ['deriveKey']);
  const hkdf = {
    name: 'HKDF',
    hash: 'SHA-256',
    salt: new Uint8Array(),
    info: new TextEncoder().encode('saber-wasm demo'),
  };
  return crypto.subtle.deriveKey(hkdf, material, { name: 'AES-GCM', length: 256 }, false, [
    'encrypt',
    'decrypt',
  ]);
}

const party = {
  makeKey(setName: string): { publicKey: Bytes; pem: string } {
    const kem = Object.values(saberWasm).find(({ name }) => name === setName) as saberWasm.Kem;
    const { publicKey, secretKey } = kem.keygen();
    key?.destroy();
    key = kem.prepareSecretKey(secretKey);
    secretKey.fill(0);
    return { publicKey, pem: encodePublicKey(kem, publicKey, 'pem') };
  },

  encapsulate(pem: string): saberWasm.Encapsulation & { set: string } {
    const { kem, publicKey } = decodePublicKey(pem);
    const sent = kem.encapsulate(publicKey);
    secret = sent.sharedSecret;
    return { ...sent, set: kem.name };
  },

  decapsulate(cipherText: Bytes): Bytes {
    secret = (key as saberWasm.PreparedSecretKey).decapsulate(cipherText);
    return secret;
  },

  /** Returns a nonce, followed by the encrypted text. */
  async seal(text: string): Promise<Bytes> {
    const iv = crypto.getRandomValues(new Uint8Array(NONCE_LENGTH));
    const aesKey = await messageKey();
    const sealed = await crypto.subtle.encrypt(
      { name: 'AES-GCM', iv },
      aesKey,
      new TextEncoder().encode(text),
    );
    return Uint8Array.of(...iv, ...new Uint8Array(sealed));
  },

  async open(sealed: Bytes): Promise<string> {
    const iv = sealed.subarray(0, NONCE_LENGTH);
    return new TextDecoder().decode(
      await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, await messageKey(), sealed.subarray(NONCE_LENGTH)),
    );
  },
};

export type Party = typeof party;
expose(party);
