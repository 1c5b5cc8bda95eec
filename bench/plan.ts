// What a run can measure. `--only` picks among these.
export const SUITES = {
  native: 'Saber and its bare core against native code; needs Rust and a C compiler',
  'ml-kem': "against ML-KEM in JavaScript, and the engine's own algorithms",
  modes: 'batches and prepared keys',
  revectorizer: "single calls and batches with V8's experimental revectorizer on",
  hybrid: 'Saber-X25519',
  messages: "the box's messages of 1 KiB, against libsodium and hpke",
  box: 'the same, and messages of up to 64 MiB',
  streams: "the box's streams, against libsodium's secretstream and age",
  size: 'the bytes in a bundle',
  papers: "each paper's result beside ours",
  sets: 'all twelve sets, and all three levels of each rival',
  workers: 'batch sizes, and the worker pool of examples/pool.mjs',
  start: 'the first exchange, in a new process each time',
  profile: 'where the time goes',
  lanes: "Keccak's lanes",
  multipliers: 'the five multipliers',
  fallbacks: 'without SIMD, and without WebAssembly',
  'rust-wasm': 'against rusty-saber, built with wasm-pack; needs micromamba',
};
export type Suite = keyof typeof SUITES;

export const HEADLINE: Suite[] = ['native', 'ml-kem', 'modes'];

/** The suites that bench/remote/rivals.ts has cases for. */
export const IN_BROWSERS: Suite[] = [
  'native',
  'ml-kem',
  'hybrid',
  'messages',
  'box',
  'streams',
  'revectorizer',
  'lanes',
];

/** The suites that set something against our single calls in Node. */
export const WITH_SINGLE_CALLS: Suite[] = [
  'native',
  'ml-kem',
  'modes',
  'revectorizer',
  'papers',
  'sets',
  'workers',
  'profile',
  'fallbacks',
  'rust-wasm',
];
