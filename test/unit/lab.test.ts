import { describe, expect, test } from 'vitest';
import { countKaratsuba, traceKaratsuba } from '../../lab/karatsuba-trace.ts';
import { polynomials, traceKem } from '../../lab/kem-trace.ts';
import { createLab } from '../../lab/lab.ts';
import { labModule } from '../../lab/node.ts';
import { shipped } from '../support/builds.ts';
import { SET_NAMES } from '../support/expected.ts';
import { model, pack } from '../support/model.ts';
import { seeded } from '../support/vectors.ts';

const module = labModule();

function everything(kem) {
  const pairs = kem.keygenBatch([0, 1, 2, 3, 4, 5, 6].map((i) => seeded(i, 96)));
  const sent = kem.encapsulateBatch(
    pairs.map((pair) => pair.publicKey),
    pairs.map((_, i) => seeded(i, 32)),
  );
  const cipherTexts = sent.map((item) => item.cipherText);
  const secretKeys = pairs.map((pair) => pair.secretKey);
  return [
    pairs,
    sent,
    kem.decapsulateBatch(cipherTexts, secretKeys),
    kem.prepareSecretKey(secretKeys[0]).decapsulateBatch(cipherTexts),
  ];
}

test.each(SET_NAMES)("the lab's %s equals the shipped one at every lane count, traced or not", (name) => {
  const expected = everything(shipped[name]);
  for (const lanes of [1, 2, 4]) {
    expect(everything(createLab(module, { lanes }).kem(name))).toEqual(expected);
    expect(traceKem(module, name, lanes, everything).result).toEqual(expected);
  }
});

describe('the KEM trace', () => {
  const { Saber } = shipped;
  const { publicKey, secretKey } = Saber.keygen(seeded('key', 96));
  const coins = seeded('coins', 32);
  const stepsOf = (lanes, call) =>
    traceKem(module, 'Saber', lanes, call).events.filter(({ kind }) => kind === 'keccak');

  test('shows 48 permutations take 48 steps in one lane, 29 in two, and 48 for four KEMs', () => {
    const one = (kem) => kem.encapsulate(publicKey);
    const four = stepsOf(4, (kem) => kem.encapsulateBatch(new Array(4).fill(publicKey)));
    expect([stepsOf(1, one).length, stepsOf(4, one).length, four.length]).toEqual([48, 29, 48]);
    for (const { lanes } of four) expect(lanes.map((hash) => hash.item)).toEqual([0, 1, 2, 3]);
  });

  test('shows that a last group of two or three wastes little', () => {
    const steps = (count) =>
      stepsOf(4, (kem) => kem.encapsulateBatch(new Array(count).fill(publicKey))).length;
    expect(steps(2)).toBe(48);
    expect(steps(3)).toBeLessThanOrEqual(75); // 144 permutations, two a step
  });

  test("holds the model's intermediate values", () => {
    const { H, G } = model('Saber');
    const { cipherText, sharedSecret } = Saber.encapsulate(publicKey, coins);
    const { events } = traceKem(module, 'Saber', 4, (kem) => kem.decapsulate(cipherText, secretKey));
    const outputOf = (name) =>
      events.flatMap((event) => event.lanes ?? []).find((hash) => hash?.name === name && hash.output).output;
    const [noisy] = polynomials(events, 'noisy message');
    expect(pack([Array.from(noisy, (x) => x >> 9)], 1)).toEqual(H(coins));
    expect(outputOf('G')).toEqual(G(Buffer.concat([H(coins), H(publicKey)])));
    expect(outputOf('H(ct)')).toEqual(H(cipherText));
    expect(outputOf('shared secret')).toEqual(sharedSecret);
  });
});

const a = new Uint16Array(seeded('a', 512).buffer).map((x) => x % 8192);
const s = Uint16Array.from(seeded('s', 256), (x) => (x % 9) - 4);

test('the lab is a checked build', () => {
  const request = { hashFunction: 'H', input: new Uint8Array(8), outputLength: 31 };
  expect(() => createLab(module).hash('Saber', [request])).toThrow('an output is whole words');
});

describe('Karatsuba', () => {
  test('does three quarters of the multiplications at each further depth, and more additions', () => {
    const counts = Array.from({ length: 9 }, (_, depth) => countKaratsuba(module, depth));
    expect(counts.map((count) => count.multiplications)).toEqual([
      65536, 49152, 36864, 27648, 20736, 15552, 11664, 8748, 6561,
    ]);
    expect(counts.map((count) => count.kernelCalls)).toEqual([256, 192, 144, 108, 81, 81, 81, 81, 81]);
    expect(counts[0].karatsubaAdditions).toBe(0);
    for (let depth = 1; depth <= 8; depth++) {
      expect(counts[depth].karatsubaAdditions).toBeGreaterThan(counts[depth - 1].karatsubaAdditions);
    }
  });

  const { nodes, calls } = traceKaratsuba(module, a, s);

  test("feeds the kernel the operands of the paper's Table II, in its order", () => {
    const add = (...parts) => parts[0].map((_, i) => parts.reduce((sum, part) => sum + part[i], 0));
    const halves = (whole) => [whole.subarray(0, whole.length / 2), whole.subarray(whole.length / 2)];
    const [low, high] = halves(a);
    const expected = [low, high, add(low, high)]
      .map(halves)
      .flatMap(([first, second]) => [first, add(first, second), second])
      .flatMap((quarter) => {
        const [a0, a1, a2, a3] = halves(quarter).flatMap(halves);
        return [a0, a1, add(a0, a1), a2, add(a0, a2), a3, add(a3, a2), add(a3, a1), add(a0, a1, a2, a3)];
      });
    expect(calls.map(({ path }) => nodes.get(path).a)).toEqual(expected);
  });

  test('reports all 9,841 nodes, each with the product of its operands', () => {
    expect(nodes.size).toBe(9841);
    const wrong = [...nodes].filter(([path, node]) => {
      const product = new Uint16Array(2 * node.a.length - 1);
      for (const [i, x] of node.a.entries()) for (const [k, y] of node.s.entries()) product[i + k] += x * y;
      return (
        path !== '' && (node.a.length !== 256 >> path.length || String(product) !== String(node.product))
      );
    });
    expect(wrong.map(([path]) => path)).toEqual([]);
  });

  test('reports SHEKS updates that add up to the result', () => {
    const result = new Uint16Array(256);
    let t = new Uint16Array(128);
    function replay(sums, product, { half, position, subtract, values }) {
      const n = values.length;
      const sum = sums.subarray((position * n) % sums.length).subarray(0, n);
      for (let i = 0; i < n; i++) sum[i] += (subtract ? -1 : 1) * (product[half * n + i] ?? 0);
      expect(values).toEqual(sum);
    }
    for (const { path, updates, spread } of calls) {
      for (const update of updates) replay(t, nodes.get(path).product, update);
      for (const update of spread) replay(result, t, update);
      if (spread.length > 0) t = new Uint16Array(128);
    }
    expect(result.map((x) => x & 8191)).toEqual(nodes.get('').product);
  });
});
