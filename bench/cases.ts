// The cases that run in any engine. Each is checked for right answers as it is made.
import { createLab, type Lanes } from '../lab/lab.ts';
import { MULTIPLIERS } from '../lab/multipliers.ts';
import type { Kem } from '../ts/src/types.ts';
import { type Case, type CaseKey, timed, timedAsync } from './harness.ts';

export const OURS = 'saber-wasm';
export const OPERATIONS = ['keygen', 'encapsulate', 'decapsulate'] as const;
export type Operation = (typeof OPERATIONS)[number];
export const BATCH = 64;

type Maybe<T> = T | Promise<T>;

export interface Sent<Key = Uint8Array> {
  cipherText: Key;
  sharedSecret: Uint8Array;
}

/** Any KEM. Keys are of whatever type it likes. */
export interface Contender<Key = Uint8Array> {
  keygen(): Maybe<{ publicKey: Key; secretKey: Key }>;
  encapsulate(publicKey: Key): Maybe<Sent<Key>>;
  decapsulate(cipherText: Key, secretKey: Key): Maybe<Uint8Array>;
}

function assertSame(label: string, a: ArrayLike<number> | undefined, b: ArrayLike<number> | undefined): void {
  if (!a?.length || String(Array.from(a)) !== String(Array.from(b ?? [])))
    throw new Error(`${label} gave a wrong answer`);
}

/** Each side in turn makes the keys and decapsulates what the other sends. */
export async function checkExchange<Key>(
  label: string,
  one: Contender<Key>,
  other: Contender<Key> = one,
): Promise<void> {
  for (const [owner, sender] of [
    [one, other],
    [other, one],
  ] as const) {
    const { publicKey, secretKey } = await owner.keygen();
    const { cipherText, sharedSecret } = await sender.encapsulate(publicKey);
    assertSame(label, await owner.decapsulate(cipherText, secretKey), sharedSecret);
  }
}

/** `partner` is another implementation of the same KEM, which it must agree with. */
export async function singleCases<Key>(
  contender: string,
  set: string,
  kem: Contender<Key>,
  partner?: Contender<Key>,
): Promise<Case[]> {
  await checkExchange(`${contender} ${set}`, kem, partner);
  const pending = kem.keygen();
  const { publicKey, secretKey } = await pending;
  const { cipherText } = await kem.encapsulate(publicKey);
  const calls = {
    keygen: () => kem.keygen(),
    encapsulate: () => kem.encapsulate(publicKey),
    decapsulate: () => kem.decapsulate(cipherText, secretKey),
  };
  return OPERATIONS.map((operation) => ({
    key: { contender, set, operation },
    sample: pending instanceof Promise ? timedAsync(async () => calls[operation]()) : timed(calls[operation]),
  }));
}

function only(operations: readonly Operation[], cases: Case[]): Case[] {
  return cases.filter(({ key }) => operations.includes(key.operation as Operation));
}

/** Every item has its own key. */
export function batchCases(
  contender: string,
  kem: Kem,
  batch = BATCH,
  operations: readonly Operation[] = OPERATIONS,
): Case[] {
  const pairs = kem.keygenBatch(batch);
  const [publicKeys, secretKeys] = [pairs.map((pair) => pair.publicKey), pairs.map((pair) => pair.secretKey)];
  const sent = kem.encapsulateBatch(publicKeys);
  const cipherTexts = sent.map((item) => item.cipherText);
  for (const [index, secret] of kem.decapsulateBatch(cipherTexts, secretKeys).entries()) {
    assertSame(`${contender} ${kem.name}`, secret, sent[index]?.sharedSecret);
  }
  const key = { contender, set: kem.name, batch };
  return only(operations, [
    { key: { ...key, operation: 'keygen' }, sample: timed(() => kem.keygenBatch(batch)) },
    { key: { ...key, operation: 'encapsulate' }, sample: timed(() => kem.encapsulateBatch(publicKeys)) },
    {
      key: { ...key, operation: 'decapsulate' },
      sample: timed(() => kem.decapsulateBatch(cipherTexts, secretKeys)),
    },
  ]);
}

export function preparedCases(kem: Kem): Case[] {
  const { publicKey, secretKey } = kem.keygen();
  const [sender, receiver] = [kem.preparePublicKey(publicKey), kem.prepareSecretKey(secretKey)];
  const sent = sender.encapsulateBatch(BATCH);
  const cipherTexts = sent.map((item) => item.cipherText);
  assertSame(
    `prepared ${kem.name}`,
    receiver.decapsulateBatch(cipherTexts).at(-1),
    sent.at(-1)?.sharedSecret,
  );
  const key = (operation: Operation): CaseKey => ({
    contender: OURS,
    set: kem.name,
    operation,
    prepared: true,
  });
  return [
    { key: key('encapsulate'), sample: timed(() => sender.encapsulate()) },
    { key: key('decapsulate'), sample: timed(() => receiver.decapsulate(cipherTexts[0] as Uint8Array)) },
    { key: { ...key('encapsulate'), batch: BATCH }, sample: timed(() => sender.encapsulateBatch(BATCH)) },
    {
      key: { ...key('decapsulate'), batch: BATCH },
      sample: timed(() => receiver.decapsulateBatch(cipherTexts)),
    },
  ];
}

export async function everyMode(kem: Kem): Promise<Case[]> {
  return [...(await singleCases(OURS, kem.name, kem)), ...batchCases(OURS, kem), ...preparedCases(kem)];
}

export function lanesName(lanes: Lanes): string {
  return lanes === 1 ? '1 lane' : `${lanes} lanes`;
}

/** SaberX4's experiment: single calls in one lane, against batches in one, two and four. */
export async function laneCases(lab: WebAssembly.Module): Promise<Case[]> {
  const kemWith = (lanes: Lanes): Kem => createLab(lab, { lanes }).kem('Saber');
  return [
    ...(await singleCases(lanesName(1), 'Saber', kemWith(1), kemWith(4))),
    ...([1, 2, 4] as const).flatMap((lanes) => batchCases(lanesName(lanes), kemWith(lanes))),
  ];
}

/** Loops inside wasm, so that a call's cost does not count. */
function timedInside(repeat: (repeats: number) => void): Case['sample'] {
  return (repeats) => timed(() => repeat(repeats))(1);
}

export function permutationCases(lab: WebAssembly.Module): Case[] {
  const { repeatPermute } = createLab(lab);
  return ([1, 2, 4] as const).map((lanes) => ({
    key: { contender: lanesName(lanes), set: 'Keccak', operation: 'permutation' },
    sample: timedInside((repeats) => repeatPermute(lanes, repeats)),
  }));
}

export async function multiplierCases(module: WebAssembly.Module): Promise<Case[]> {
  const cases: Case[] = [];
  for (const multiplier of MULTIPLIERS) {
    const lab = createLab(module, { multiplier });
    const key = { contender: multiplier, set: 'Saber' };
    cases.push(
      {
        key: { ...key, operation: 'product' },
        sample: timedInside((repeats) => lab.repeatMultiply(1, 1, repeats)),
      },
      {
        key: { ...key, operation: 'arithmetic' },
        sample: timedInside((repeats) => lab.repeatMultiply(3, 4, repeats)),
      },
      ...only(
        ['encapsulate'],
        await singleCases(multiplier, 'Saber', lab.kem('Saber'), createLab(module).kem('Saber')),
      ),
    );
  }
  return cases;
}

export function depthCases(module: WebAssembly.Module): Case[] {
  const operand = [crypto.getRandomValues(new Uint8Array(256)).map((byte) => byte % 5)];
  return Array.from({ length: 9 }, (_, depth) => {
    const lab = createLab(module, { multiplier: 'karatsuba', depth });
    assertSame(
      `depth ${depth}`,
      lab.multiply(operand, operand),
      createLab(module).multiply(operand, operand),
    );
    return {
      key: { contender: `depth ${depth}`, set: 'Saber', operation: 'product' },
      sample: timedInside((repeats) => lab.repeatMultiply(1, 1, repeats)),
    };
  });
}
