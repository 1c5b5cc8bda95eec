// What our KEMs are compared with, like with like.
import {
  BARE_CORE,
  BATCH,
  BUILT_IN,
  ENGINES,
  HYBRID,
  LEVELS,
  LIBOQS,
  LIBSODIUM,
  ML_KEM_FOR,
  ML_KEM_HYBRID,
  NATIVE,
  NATIVE_CORE,
  NOBLE,
  NOBLE_WEBCRYPTO,
  OURS,
  RUSTY,
  revectorized,
} from '../names.ts';
import { keyOf, type Match, natively, type RowKey } from './rows.ts';

const V8_ENGINES = ['Node', 'Chromium'];
const OTHER_LEVELS = LEVELS.filter((level) => level !== 'Saber');

/** Our set meets the rival in the same engine, and with keys in the same form. */
function against(label: string, set: string, rival: Partial<RowKey>): Match {
  return { label, ours: keyOf({ ...rival, contender: OURS, set }), other: keyOf(rival) };
}

/** Each engine's own KEM, and libsodium.js's and noble's in each engine. */
function everywhere(set: string, rivalSet: string): Match[] {
  return [
    ...V8_ENGINES.flatMap((engine) => [
      against(`${engine}'s own`, set, { contender: BUILT_IN, set: rivalSet, engine }),
      against(`${engine}'s own, prepared keys`, set, {
        contender: BUILT_IN,
        set: rivalSet,
        engine,
        prepared: true,
      }),
    ]),
    ...Object.entries({ 'libsodium.js': LIBSODIUM, noble: NOBLE }).flatMap(([name, contender]) =>
      ENGINES.map((engine) => against(`${name}, in ${engine}`, set, { contender, set: rivalSet, engine })),
    ),
  ];
}

export const HYBRID_MATCHES: Match[] = [
  ...everywhere(HYBRID, ML_KEM_HYBRID),
  against("noble's wrapper of WebCrypto, in Node", HYBRID, {
    contender: NOBLE_WEBCRYPTO,
    set: ML_KEM_HYBRID,
  }),
];

export const ML_KEM_MATCHES: Match[] = [
  ...everywhere('Saber', ML_KEM_FOR.Saber),
  against('liboqs-js, in Node', 'Saber', { contender: LIBOQS, set: ML_KEM_FOR.Saber }),
];

export const OTHER_MATCHES: Match[] = [
  ...OTHER_LEVELS.flatMap((set) =>
    Object.entries({ Node: BUILT_IN, 'liboqs-js': LIBOQS, noble: NOBLE }).map(([name, contender]) =>
      against(`${set} against ${name}'s ${ML_KEM_FOR[set]}`, set, { contender, set: ML_KEM_FOR[set] }),
    ),
  ),
  against("Saber against Node's X25519, prepared keys", 'Saber', {
    contender: BUILT_IN,
    set: 'X25519',
    prepared: true,
  }),
  ...LEVELS.map((set) => against(`${set} against rusty-saber's, in wasm`, set, { contender: RUSTY, set })),
];

export const NATIVE_MATCHES: Match[] = [
  ...ENGINES.map((engine) => ({
    label: `Saber in ${engine}`,
    ours: keyOf({ engine }),
    other: natively(NATIVE),
  })),
  ...OTHER_LEVELS.map((set) => ({
    label: `${set} in Node`,
    ours: keyOf({ set }),
    other: natively(NATIVE, { set }),
  })),
  { label: 'The bare core in Node', ours: keyOf({ contender: BARE_CORE }), other: natively(NATIVE) },
  { label: 'Our C, built natively', ours: natively(NATIVE_CORE), other: natively(NATIVE) },
];

const batchIn = (engine: string): RowKey => keyOf({ engine, batch: BATCH });

export const REVECTORIZER_MATCHES: Match[] = V8_ENGINES.map((engine) => ({
  label: engine,
  ours: batchIn(revectorized(engine)),
  other: batchIn(engine),
}));

export const NATIVE_BATCH_MATCHES: Match[] = V8_ENGINES.flatMap((engine) => [
  engine,
  revectorized(engine),
]).map((engine) => ({
  label: engine,
  ours: batchIn(engine),
  other: natively(NATIVE_CORE, { batch: BATCH }),
}));
