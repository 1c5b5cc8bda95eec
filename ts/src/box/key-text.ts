// A key as one line: a prefix that names its kind, then the key and a checksum in base64url.
//
// Branches follow only the text's layout: which characters are digits, where a prefix stands, and whether
// all of the key is right.
import { typeError, viewOf } from '../bytes.ts';
import { SaberError } from '../errors.ts';
import { ascii, shake256 } from '../hashes.ts';
import { copyOf, copyWithPoint } from '../hybrid/parts.ts';
import { HYBRID } from '../inputs.ts';
import { digitValue, fromDigitValues, toDigits, URL_SAFE } from '../keys/base64.ts';
import { engine } from '../simd.ts';
import type { OwnedBytes } from '../types.ts';
import { type Secret, wiping } from '../wipe.ts';

type Kind = 'public' | 'secret';

const CHECKSUM_LENGTH = 8;
const MAX_TEXT = 1 << 16;
const DAMAGED = 'damaged: a character was changed, added or lost. Get a fresh copy';
const DOT = 0x2e;
const FAMILY = 'saber-x25519.';
const prefixOf = (kind: string): string => `${FAMILY}${kind}.`;

/** White space, a quoted mail's marks, and the invisible characters that chats and editors put into long lines. */
const BLANK = /[\s\x85>\p{Cf}\p{Default_Ignorable_Code_Point}]/u;

/** What other keys start with, once blanks are gone. */
const STRANGERS = {
  '-----BEGIN': 'a PEM file',
  age1: 'an age recipient',
  'AGE-SECRET-KEY-': 'an age secret key',
};

export function fingerprintOf(publicKey: Uint8Array): string {
  const digest = shake256(engine, [ascii(prefixOf('fingerprint')), publicKey], 16);
  const hex = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return hex.replace(/.{4}(?!$)/g, '$&-');
}

/** The character codes that follow the prefix. */
function digitsOf(secret: Secret, kind: Kind, key: Uint8Array): Uint8Array {
  const bytes = secret(new Uint8Array(key.length + CHECKSUM_LENGTH));
  bytes.set(key);
  bytes.set(secret(shake256(engine, [ascii(prefixOf(kind)), key], CHECKSUM_LENGTH)), key.length);
  return secret(toDigits(bytes, URL_SAFE));
}

export function toText(kind: Kind, key: Uint8Array): string {
  return wiping((secret) => prefixOf(kind) + String.fromCharCode(...digitsOf(secret, kind, key)));
}

const isDigit = (code = 0): boolean => digitValue(code, URL_SAFE) >= 0;

/** The text's codes, without blanks. No digit meets a regex. */
function withoutBlanks(text: string): Uint16Array {
  const codes = new Uint16Array(text.length);
  let end = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (isDigit(code) || !BLANK.test(String.fromCharCode(code))) codes[end++] = code;
  }
  return codes.subarray(0, end);
}

/** It looks at every code, wherever the first difference is. */
function hasAt(codes: Uint16Array, start: number, wanted: Uint8Array): boolean {
  return wanted.reduce((bits, code, index) => bits | (code ^ (codes[start + index] ?? 0)), 0) === 0;
}

function whatItIs(codes: Uint16Array): string {
  const start = codes.findIndex((code) => isDigit(code));
  const stranger = Object.entries(STRANGERS).find(([prefix]) => hasAt(codes, start, ascii(prefix)));
  if (stranger) return stranger[1];
  if (start < 0) return 'empty';
  if (codes.indexOf(0) !== codes.lastIndexOf(0)) return 'UTF-16 that was read as UTF-8';
  return codes.includes(DOT) ? 'damaged, or other text' : 'bare base64 or hex, or other text';
}

/** The one key in the text. Text around it is ignored if punctuation sets it apart, as in `KEY="…";`. */
function fromText(text: string, wanted?: Kind): OwnedBytes {
  function refuse(found: string): never {
    const key = wanted
      ? `${wanted} key that starts with "${prefixOf(wanted)}"`
      : `key that starts with "${FAMILY}"`;
    throw new SaberError('INVALID_KEY_TEXT', `A ${key} is wanted, but this is ${found}`);
  }
  if (text.length > MAX_TEXT) refuse('far too long');
  return wiping((secret) => {
    const codes = secret(withoutBlanks(text));
    const family = ascii(FAMILY);
    // The family's name ends in a dot, which is no digit. Looking for that first spares nearly every comparison.
    const startsFamily = (at: number): boolean =>
      codes[at + family.length - 1] === DOT && hasAt(codes, at, family);
    const [start, another] = [...codes.keys()].filter(startsFamily);
    if (start === undefined) refuse(whatItIs(codes));
    if (another) refuse('more than one key');
    const kind = (['public', 'secret'] as const).find((each) => hasAt(codes, start, ascii(prefixOf(each))));
    if (!kind) refuse(DAMAGED);
    if (wanted && kind !== wanted)
      refuse(kind === 'public' ? 'a public key' : 'a secret key. Keep it private, and pass its public key');

    const given = codes.subarray(start + prefixOf(kind).length);
    const bytes = secret(fromDigitValues(secret(given.map((code) => digitValue(code, URL_SAFE)))));
    const key = secret(new Uint8Array(HYBRID.lengths[`${kind}Key`]));
    key.set(bytes.subarray(0, key.length));
    // Writing the key again checks the checksum, the alphabet and the last digit's spare bits at once.
    const expected = digitsOf(secret, kind, key);
    if (!hasAt(given, 0, expected)) refuse(DAMAGED);
    if (isDigit(codes[start - 1]) || isDigit(given[expected.length]))
      refuse('a key with other text beside it. Pass the key alone');
    return key;
  });
}

/** A copy of the key that was given as text or as bytes. */
export function readKey(kind: Kind, value: unknown): OwnedBytes {
  if (typeof value === 'string') return fromText(value, kind);
  if (!viewOf(value)) {
    const advice = value === undefined ? '; is its variable set?' : '';
    throw typeError(`${kind}Key`, `text that starts with "${prefixOf(kind)}", or bytes`, value, advice);
  }
  try {
    return copyOf(`${kind}Key`, value);
  } catch (error) {
    const advice = "A key's text must be a string: read its file as 'utf8'";
    throw new SaberError('INVALID_LENGTH', `${(error as Error).message}. ${advice}`);
  }
}

/**
 * Turns a key's text into the raw key of `saber-wasm/hybrid`: 1,024 bytes for a public key, and 32 for a secret one.
 * @throws {SaberError} `INVALID_KEY_TEXT` if the text is damaged, or is no box key.
 */
export function keyBytes(text: string): OwnedBytes {
  if (typeof text !== 'string') throw typeError('text', 'a string', text);
  const key = fromText(text);
  return key.length === HYBRID.lengths.publicKey ? copyWithPoint('publicKey', key) : key;
}
