// What a browser has built in. Its API is asynchronous, and that cost is part of its time.
import { type Contender, checkExchange, type Sent, singleCases } from './cases.ts';
import type { Case } from './harness.ts';

interface SubtleWithKem {
  encapsulateBits(
    algorithm: string,
    key: CryptoKey,
  ): Promise<{ ciphertext: ArrayBuffer; sharedKey: ArrayBuffer }>;
  decapsulateBits(algorithm: string, key: CryptoKey, ciphertext: ArrayBuffer): Promise<ArrayBuffer>;
}

async function generate(
  name: string,
  usages: string[],
): Promise<{ publicKey: CryptoKey; secretKey: CryptoKey }> {
  const pair = (await crypto.subtle.generateKey(name, false, usages as KeyUsage[])) as CryptoKeyPair;
  return { publicKey: pair.publicKey, secretKey: pair.privateKey };
}

const x25519: Contender<CryptoKey> = {
  keygen: () => generate('X25519', ['deriveBits']),
  async encapsulate(publicKey): Promise<Sent<CryptoKey>> {
    const ephemeral = await x25519.keygen();
    return {
      cipherText: ephemeral.publicKey,
      sharedSecret: await x25519.decapsulate(publicKey, ephemeral.secretKey),
    };
  },
  decapsulate: async (cipherText, secretKey) =>
    new Uint8Array(await crypto.subtle.deriveBits({ name: 'X25519', public: cipherText }, secretKey, 256)),
};

const ML_KEM = 'ML-KEM-768';
const subtle = (): SubtleWithKem => crypto.subtle as unknown as SubtleWithKem;

const mlKem: Contender<CryptoKey | ArrayBuffer> = {
  keygen: () => generate(ML_KEM, ['encapsulateBits', 'decapsulateBits']),
  async encapsulate(publicKey): Promise<Sent<ArrayBuffer>> {
    const { ciphertext, sharedKey } = await subtle().encapsulateBits(ML_KEM, publicKey as CryptoKey);
    return { cipherText: ciphertext, sharedSecret: new Uint8Array(sharedKey) };
  },
  decapsulate: async (cipherText, secretKey) =>
    new Uint8Array(await subtle().decapsulateBits(ML_KEM, secretKey as CryptoKey, cipherText as ArrayBuffer)),
};

/** Tried many times, because WebKitGTK's X25519 fails now and then. */
async function works(kem: Contender<unknown>): Promise<boolean> {
  try {
    for (let trial = 0; trial < 500; trial++) await checkExchange('WebCrypto', kem);
    return true;
  } catch {
    return false;
  }
}

export async function webCryptoCases(): Promise<Case[]> {
  const cases: Case[] = [];
  for (const [set, kem] of [
    ['X25519', x25519],
    [ML_KEM, mlKem],
  ] as [string, Contender<unknown>][]) {
    if (await works(kem)) cases.push(...(await singleCases('WebCrypto', set, kem)));
  }
  return cases;
}
