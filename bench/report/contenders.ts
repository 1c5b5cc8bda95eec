// The rows of the main comparison, shared by the tables, the README's chart and the demo.
import { BATCH, OURS } from '../cases.ts';
import type { CaseKey } from '../harness.ts';
import { JAVASCRIPT, NATIVE, NATIVE_CORE, SCALAR } from '../results.ts';

export type RowKey = Omit<CaseKey, 'operation'>;

export interface Row {
  label: string;
  key: RowKey;
  family: 'saber-wasm' | 'native code' | 'other packages';
}

export const inNode = (contender: string, set = 'Saber', more: Partial<RowKey> = {}): RowKey => ({
  contender,
  set,
  engine: 'Node',
  ...more,
});
export const natively = (contender: string, set = 'Saber', more: Partial<RowKey> = {}): RowKey => ({
  contender,
  set,
  engine: 'native',
  ...more,
});

export const ROWS: Row[] = [
  { family: 'saber-wasm', label: 'saber-wasm', key: inNode(OURS) },
  {
    family: 'saber-wasm',
    label: `saber-wasm, batch of ${BATCH}`,
    key: inNode(OURS, 'Saber', { batch: BATCH }),
  },
  { family: 'saber-wasm', label: 'saber-wasm, prepared key', key: inNode(OURS, 'Saber', { prepared: true }) },
  {
    family: 'saber-wasm',
    label: 'saber-wasm, prepared batch',
    key: inNode(OURS, 'Saber', { prepared: true, batch: BATCH }),
  },
  { family: 'native code', label: 'pqcrypto-saber, AVX2', key: natively(NATIVE) },
  { family: 'native code', label: 'our core, AVX2', key: natively(NATIVE_CORE) },
  {
    family: 'native code',
    label: `our core, AVX2, batch of ${BATCH}`,
    key: natively(NATIVE_CORE, 'Saber', { batch: BATCH }),
  },
  { family: 'native code', label: 'X25519, node:crypto', key: inNode('node:crypto', 'X25519') },
  { family: 'native code', label: 'ML-KEM-768, node:crypto', key: inNode('node:crypto', 'ML-KEM-768') },
  { family: 'other packages', label: 'rusty-saber, wasm SIMD', key: inNode('rusty-saber') },
  { family: 'other packages', label: 'ML-KEM-768, liboqs-js', key: inNode('@oqs/liboqs-js', 'ML-KEM-768') },
  { family: 'other packages', label: 'ML-KEM-768, noble', key: inNode('@noble/post-quantum', 'ML-KEM-768') },
];

export const FALLBACK_ROWS: Row[] = [SCALAR, JAVASCRIPT].map((label) => ({
  family: 'saber-wasm',
  label,
  key: inNode(label),
}));
