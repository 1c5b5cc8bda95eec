// HPKE's key schedule with SHAKE256, as docs/formats.md gives it.
import { ascii, shake256 } from '../hashes.ts';
import { engine } from '../simd.ts';
import type { OwnedBytes } from '../types.ts';
import type { Secret } from '../wipe.ts';

const KEY_END = 32;
const IV_END = 44;
export const EXPORTER_LENGTH = 64;
export const NONCE_LENGTH = 32;

export type Form = 'message' | 'stream';

/** For AES-256-GCM. */
export interface Keys {
  key: OwnedBytes;
  iv: OwnedBytes;
}

const twoBytes = (value: number): string => String.fromCharCode(value >> 8, value & 0xff);
const prefixed = (text: string): string => twoBytes(text.length) + text;

/** The ids of our KEM, of SHAKE256 and of AES-256-GCM. */
const SUITE = `HPKE${twoBytes(0xff03)}${twoBytes(0x0011)}${twoBytes(0x0002)}`;

/** What HPKE's LabeledDerive hashes after its secret input. */
const labelled = (label: string, length: number, context: string): Uint8Array =>
  ascii(`HPKE-v1${SUITE}${prefixed(label)}${twoBytes(length)}${context}`);

const baseMode = (info: string): Uint8Array =>
  labelled('secret', IV_END + EXPORTER_LENGTH, `\0${prefixed('')}${prefixed(info)}`);

const NO_PSK_AND_SECRET_LENGTH = ascii(prefixed('') + twoBytes(32));

/** No two forms share a key, because these labels differ. So no reader can take padding for data. */
const LABELS = {
  message: { setup: baseMode('saber-wasm box 1'), reply: labelled('sec', IV_END, 'reply') },
  stream: { setup: baseMode('saber-wasm stream 2'), reply: labelled('sec', IV_END, 'padded') },
  unpaddedStream: { setup: baseMode('saber-wasm stream 1') },
};

function split(derived: OwnedBytes): Keys & { exporter: OwnedBytes } {
  return {
    key: derived.subarray(0, KEY_END),
    iv: derived.subarray(KEY_END, IV_END),
    exporter: derived.subarray(IV_END),
  };
}

/** The keys of what is sealed to a public key, and the exporter's secret, from which replies get theirs. */
export function setupKeys(
  secret: Secret,
  form: Form | 'unpaddedStream',
  sharedSecret: Uint8Array,
): Keys & { exporter: OwnedBytes } {
  const input = [NO_PSK_AND_SECRET_LENGTH, secret(sharedSecret), LABELS[form].setup];
  return split(secret(shake256(engine, input, IV_END + EXPORTER_LENGTH)));
}

/** The nonce is new for each reply, so a replayed request never has a key used twice. */
export function replyKeys(secret: Secret, form: Form, exporter: Uint8Array, nonce: Uint8Array): Keys {
  return split(secret(shake256(engine, [exporter, LABELS[form].reply, nonce], IV_END)));
}
