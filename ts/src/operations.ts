// Moves checked bytes through the core, four items at a time.
import { type Core, type Engine, GROUP_SIZE, type Slot } from './engine.ts';
import type { ParameterSet } from './sets.ts';
import type { Encapsulation, KeyPair, OwnedBytes } from './types.ts';

/** What is kept of a prepared public key, all of it public. */
export interface Expansion {
  readonly publicKeyAndHash: OwnedBytes;
  readonly matrix: OwnedBytes;
}

export interface CheckedKey {
  readonly secretKey: OwnedBytes;
  readonly expansion: Expansion;
}

/** Calls `group` with the slots of up to four items, and the index of the first. */
function inGroups(slots: Slot[], count: number, group: (used: Slot[], first: number) => void): void {
  for (let first = 0; first < count; first += GROUP_SIZE) {
    group(count - first < GROUP_SIZE ? slots.slice(0, count - first) : slots, first);
  }
}

function write(slots: Slot[], field: keyof Slot, values: Uint8Array[], first: number): void {
  for (const slot of slots) slot[field].set(values[first++] as Uint8Array);
}

function copy(bytes: Uint8Array): OwnedBytes {
  return new Uint8Array(bytes);
}

function makeResident(core: Core, set: ParameterSet, slot: Slot, expansion: Expansion): void {
  if (core.resident === expansion) return;
  slot.publicKeyAndHash.set(expansion.publicKeyAndHash);
  slot.matrix.set(expansion.matrix);
  core.exports.prepare(set.id);
  core.resident = expansion;
}

function readExpansion(slot: Slot): Expansion {
  return { publicKeyAndHash: copy(slot.publicKeyAndHash), matrix: copy(slot.matrix) };
}

export function keygen(engine: Engine, set: ParameterSet, seeds: Uint8Array[]): KeyPair[] {
  return engine(set, seeds.length, (core, slots) => {
    const pairs: KeyPair[] = [];
    inGroups(slots, seeds.length, (used, first) => {
      write(used, 'seed', seeds, first);
      core.exports.keygen(set.id, used.length);
      for (const slot of used)
        pairs.push({ publicKey: copy(slot.publicKey), secretKey: copy(slot.secretKey) });
    });
    return pairs;
  });
}

export function encapsulate(
  engine: Engine,
  set: ParameterSet,
  keys: Uint8Array[] | Expansion,
  coins: Uint8Array[],
): Encapsulation[] {
  return engine(set, coins.length || 1, (core, slots) => {
    const results: Encapsulation[] = [];
    const prepared = !Array.isArray(keys);
    if (prepared) makeResident(core, set, slots[0] as Slot, keys);
    inGroups(slots, coins.length, (used, first) => {
      write(used, 'coins', coins, first);
      if (!prepared) write(used, 'publicKey', keys, first);
      core.exports.encapsulate(set.id, used.length, +prepared);
      for (const slot of used)
        results.push({ cipherText: copy(slot.cipherText), sharedSecret: copy(slot.sharedSecret) });
    });
    return results;
  });
}

/** Returns the shared secrets, or the index of the first corrupt key. */
export function decapsulate(
  engine: Engine,
  set: ParameterSet,
  keys: Uint8Array[] | CheckedKey,
  cipherTexts: Uint8Array[],
): OwnedBytes[] | number {
  return engine(set, cipherTexts.length || 1, (core, slots) => {
    const secrets: OwnedBytes[] = [];
    const prepared = !Array.isArray(keys);
    let corruptIndex = -1;
    if (prepared) {
      makeResident(core, set, slots[0] as Slot, keys.expansion);
      write(slots.slice(0, 1), 'secretKey', [keys.secretKey], 0);
    }
    inGroups(slots, cipherTexts.length, (used, first) => {
      if (corruptIndex >= 0) return;
      write(used, 'cipherText', cipherTexts, first);
      if (!prepared) write(used, 'secretKey', keys, first);
      const corrupt = core.exports.decapsulate(set.id, used.length, +prepared);
      if (corrupt) corruptIndex = first + Math.log2(corrupt & -corrupt);
      else for (const slot of used) secrets.push(copy(slot.sharedSecret));
    });
    if (corruptIndex < 0) return secrets;
    for (const secret of secrets) secret.fill(0);
    return corruptIndex;
  });
}

export function expandPublicKey(engine: Engine, set: ParameterSet, publicKey: Uint8Array): Expansion {
  return engine(set, 1, (core, slots) => {
    const slot = slots[0] as Slot;
    slot.publicKey.set(publicKey);
    core.exports.expandPublicKey(set.id);
    return readExpansion(slot);
  });
}

/** Returns a copy of the key, unless it is corrupt. */
export function checkSecretKey(
  engine: Engine,
  set: ParameterSet,
  secretKey: Uint8Array,
): CheckedKey | undefined {
  return engine(set, 1, (core, slots) => {
    const slot = slots[0] as Slot;
    slot.secretKey.set(secretKey);
    if (core.exports.checkSecretKey(set.id)) return undefined;
    return { secretKey: copy(slot.secretKey), expansion: readExpansion(slot) };
  });
}
