// npm run timing [-- --samples N]: looks for a timing leak in V8's own code for the module, after
// dudect. It times two classes of input in random order, and compares them with Welch's t-test.
import { randomInt } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { type Kem, saber, saber90s } from 'saber-wasm';
import { run } from '../../tools/programs.ts';
import { TIERS } from '../support/tiers.ts';
import { CERTAIN, LIKELY, largestT } from './welch.ts';

const CHUNK = 1000;
// Both classes of a control run this long a loop, so that the processor predicts the end of neither.
const BASE_STEPS = 512;
const LEAK_STEPS = [512, 128, 64, 32, 16, 4];

const { values: flags } = parseArgs({
  options: { tier: { type: 'string' }, samples: { type: 'string', default: '100000' } },
});

interface Experiment {
  name: string;
  /** An input of the first class or of the second. */
  input(second: boolean): Uint8Array;
  call(input: Uint8Array): unknown;
}

const random = (length: number): Uint8Array => crypto.getRandomValues(new Uint8Array(length));

function experiments(kem: Kem): Experiment[] {
  const [seed, coins] = [random(96), random(32)];
  const { publicKey, secretKey } = kem.keygen(seed);
  const { cipherText } = kem.encapsulate(publicKey);
  const all: Experiment[] = [
    {
      name: 'decapsulate, valid against invalid ciphertexts',
      input: (second) => (second ? random(cipherText.length) : kem.encapsulate(publicKey).cipherText),
      call: (input) => kem.decapsulate(input, secretKey),
    },
    {
      name: 'decapsulate, a fixed key against random keys',
      input: (second) => (second ? kem.keygen().secretKey : secretKey),
      call: (input) => kem.decapsulate(cipherText, input),
    },
    {
      name: 'keygen, a fixed seed against random seeds',
      input: (second) => (second ? random(96) : seed),
      call: kem.keygen,
    },
    {
      name: 'encapsulate, fixed coins against random coins',
      input: (second) => (second ? random(32) : coins),
      call: (input) => kem.encapsulate(publicKey, input),
    },
  ];
  return all.map((experiment) => ({ ...experiment, name: `${kem.name} ${experiment.name}` }));
}

/** Work that cannot be skipped or overlapped: each step needs the one before. */
let sink = 1;
function delay(steps: number): void {
  for (let step = 0; step < steps; step++) sink = Math.imul(sink, sink) | 1;
}

function nanosecondsOf(steps: number): number {
  const many = 1 << 20;
  const times = Array.from({ length: 9 }, () => {
    const start = performance.now();
    delay(many);
    return performance.now() - start;
  });
  return (1e6 * Math.min(...times) * steps) / many;
}

/** Shows what the report can see: decapsulations of one class are followed by that many steps more. */
function control(steps: number): Experiment & { nanoseconds: number } {
  const { publicKey, secretKey } = saber.keygen();
  const nanoseconds = Math.round(nanosecondsOf(steps));
  return {
    nanoseconds,
    name: `control, with a planted leak of ${nanoseconds} ns`,
    input: (second) => Uint8Array.of(+second, ...saber.encapsulate(publicKey).cipherText),
    call(input): void {
      saber.decapsulate(input.subarray(1), secretKey);
      delay(BASE_STEPS + steps * (input[0] as number));
    },
  };
}

function timeBothClasses({ input, call }: Experiment, samples: number): [number[], number[]] {
  const classes: [number[], number[]] = [[], []];
  const { length } = input(false);
  const inputs = new Uint8Array(CHUNK * length);
  // The first chunk only warms up. Inputs share one buffer, so that both classes are cached alike.
  for (let done = -CHUNK; done < samples; done += CHUNK) {
    const order = Array.from({ length: CHUNK }, () => randomInt(2) as 0 | 1);
    for (const [index, which] of order.entries()) inputs.set(input(which === 1), index * length);
    for (const [index, which] of order.entries()) {
      const view = inputs.subarray(index * length, (index + 1) * length);
      const start = performance.now();
      call(view);
      const elapsed = performance.now() - start;
      if (done >= 0) classes[which].push(elapsed);
    }
  }
  return classes;
}

/** Prints a line, and says whether the classes certainly differ. */
function differs(experiment: Experiment): boolean {
  const t = largestT(timeBothClasses(experiment, Number(flags.samples)));
  const verdict = t > CERTAIN ? 'DIFFERS' : t > LIKELY ? 'unclear: run it longer' : 'no difference seen';
  console.log(
    `${flags.tier?.padEnd(9)} ${experiment.name.padEnd(58)} |t| = ${t.toFixed(1).padStart(5)}  ${verdict}`,
  );
  return t > CERTAIN;
}

if (flags.tier) {
  for (const experiment of [...experiments(saber), ...experiments(saber90s)]) differs(experiment);
  const seen = LEAK_STEPS.map(control)
    .filter(differs)
    .map(({ nanoseconds }) => nanoseconds);
  const smallest = `The smallest leak seen in ${flags.tier} is ${Math.min(...seen)} ns.`;
  console.log(seen.length > 0 ? smallest : 'This run saw no control, so it shows nothing. Run it longer.');
} else {
  for (const [tier, v8Flags] of Object.entries(TIERS)) {
    const script = [fileURLToPath(import.meta.url), '--tier', tier, '--samples', flags.samples];
    run(process.execPath, [...v8Flags, ...process.execArgv, ...script], { stdio: 'inherit' });
  }
}
