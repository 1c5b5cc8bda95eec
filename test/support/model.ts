// Saber as its specification states it: slow, plain and not constant time. It shares no code with the core.
import { createCipheriv, createHash } from 'node:crypto';

const N = 256;
const EP = 10;

const concat = (...parts) => new Uint8Array(Buffer.concat(parts));
const range = (length, at) => Array.from({ length }, (_, i) => at(i));

export function pack(polynomials, width) {
  const bytes = new Uint8Array((polynomials.length * N * width) / 8);
  polynomials.flat().forEach((coefficient, i) => {
    for (let bit = 0; bit < width; bit++) {
      const at = i * width + bit;
      bytes[at >> 3] |= ((coefficient >> bit) & 1) << (at & 7);
    }
  });
  return bytes;
}

export function unpack(bytes, width) {
  const coefficient = (i) => {
    let value = 0;
    for (let bit = 0; bit < width; bit++) {
      const at = i * width + bit;
      value |= ((bytes[at >> 3] >> (at & 7)) & 1) << bit;
    }
    return value;
  };
  return range((bytes.length * 8) / (N * width), (p) => range(N, (i) => coefficient(p * N + i)));
}

/** The sum of a[j] * s[j] modulo x^256 + 1, over the integers. */
export function innerProduct(a, s) {
  const wide = new Float64Array(2 * N);
  a.forEach((left, j) => {
    const right = s[j];
    for (let i = 0; i < N; i++) for (let k = 0; k < N; k++) wide[i + k] += left[i] * right[k];
  });
  return range(N, (i) => wide[i] - wide[i + N]);
}

export function model(name) {
  const [l, binomialMu, eT] = name.includes('Light')
    ? [2, 10, 3]
    : name.includes('Fire')
      ? [4, 6, 6]
      : [3, 8, 4];
  const uniform = name.startsWith('u');
  const nineties = name.endsWith('-90s');
  const [mu, eq] = uniform ? [2, 12] : [binomialMu, 13];
  const h1 = 2 ** (eq - EP - 1);
  const h2 = 2 ** (EP - 2) - 2 ** (EP - eT - 1) + h1;

  const digest = (algorithm, input, options?) =>
    concat(createHash(algorithm, options).update(input).digest());
  const H = (input) => digest(nineties ? 'sha256' : 'sha3-256', input);
  const G = (input) => digest(nineties ? 'sha512' : 'sha3-512', input);
  const XOF = (seed, outputLength) =>
    nineties
      ? concat(createCipheriv('aes-256-ctr', seed, new Uint8Array(16)).update(new Uint8Array(outputLength)))
      : digest('shake128', seed, { outputLength });

  function matrix(seed) {
    const entries = unpack(XOF(seed, l * l * 32 * eq), eq);
    return range(l, (i) => entries.slice(i * l, (i + 1) * l));
  }

  function secret(seed) {
    const ones = (x) => x.toString(2).replaceAll('0', '').length;
    const sample = (x) => (uniform ? (x ^ 2) - 2 : ones(x % 2 ** (mu / 2)) - ones(x >> (mu / 2)));
    return unpack(XOF(seed, l * 32 * mu), mu).map((fields) => fields.map(sample));
  }

  const roundedProduct = (A, s) => A.map((row) => innerProduct(row, s).map((x) => (x + h1) >> (eq - EP)));

  function encrypt(publicKey, m, r) {
    const s = secret(r);
    const [bits] = unpack(m, 1);
    const v = innerProduct(unpack(publicKey.subarray(0, -32), EP), s);
    const cm = v.map((x, i) => (x - (bits[i] << (EP - 1)) + h1) >> (EP - eT));
    return concat(pack(roundedProduct(matrix(publicKey.subarray(-32)), s), EP), pack([cm], eT));
  }

  function decrypt(s, cipherText) {
    const [cm] = unpack(cipherText.subarray(l * 320), eT);
    const v = innerProduct(unpack(cipherText.subarray(0, l * 320), EP), s);
    return pack([v.map((x, i) => (x + h2 - (cm[i] << (EP - eT))) >> (EP - 1))], 1);
  }

  return {
    ...{ name, l, eq, eT, h1, h2, H, G, XOF, matrix, secret },
    secretRange: uniform ? [-2, 1] : [-mu / 2, mu / 2],

    keygen(seed) {
      const matrixSeed = XOF(seed.subarray(0, 32), 32);
      const A = matrix(matrixSeed);
      const s = secret(seed.subarray(32, 64));
      const transposed = range(l, (i) => A.map((row) => row[i]));
      const publicKey = concat(pack(roundedProduct(transposed, s), EP), matrixSeed);
      return { publicKey, secretKey: concat(pack(s, eq), publicKey, H(publicKey), seed.subarray(64)) };
    },

    encapsulate(publicKey, coins) {
      const m = H(coins);
      const kr = G(concat(m, H(publicKey)));
      const cipherText = encrypt(publicKey, m, kr.subarray(32));
      return { cipherText, sharedSecret: H(concat(kr.subarray(0, 32), H(cipherText))) };
    },

    decapsulate(cipherText, secretKey) {
      const m = decrypt(unpack(secretKey.subarray(0, l * 32 * eq), eq), cipherText);
      const kr = G(concat(m, secretKey.subarray(-64, -32)));
      const again = encrypt(secretKey.subarray(l * 32 * eq, -64), m, kr.subarray(32));
      const key = Buffer.compare(again, cipherText) === 0 ? kr.subarray(0, 32) : secretKey.subarray(-32);
      return H(concat(key, H(cipherText)));
    },
  };
}
