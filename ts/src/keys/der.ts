// SubjectPublicKeyInfo and PKCS#8, as Bouncy Castle writes them:
//
//   public  SEQUENCE { SEQUENCE { oid }, BIT STRING { SEQUENCE { OCTET STRING key } } }
//   secret  SEQUENCE { INTEGER 0, SEQUENCE { oid }, OCTET STRING { OCTET STRING key } }
//
// The key comes last, so each set and kind has one fixed header.
import { type ParameterSet, SETS } from '../sets.ts';
import type { OwnedBytes } from '../types.ts';
import { badFile, encrypted, type KeyKind, wrongKind } from './errors.ts';

const INTEGER = 0x02;
const BIT_STRING = 0x03;
const OCTET_STRING = 0x04;
const OID = 0x06;
export const SEQUENCE = 0x30;

/** 1.3.6.1.4.1.22554.5.3, under which arcs 7 to 18 are the twelve sets. */
const SABER_ARC = [0x2b, 6, 1, 4, 1, 0x81, 0xb0, 0x1a, 5, 3];
const FIRST_SET = 7;

function header(kind: KeyKind, set: ParameterSet): number[] {
  // Every length is from 256 to 65,535, so takes two bytes.
  const wrap = (tag: number, inner: number[]): number[] => {
    const length = inner.length + set.lengths[`${kind}Key`];
    return [tag, 0x82, length >> 8, length & 0xff, ...inner];
  };
  const oid = [...SABER_ARC, FIRST_SET + SETS.indexOf(set)];
  const algorithm = [SEQUENCE, oid.length + 2, OID, oid.length, ...oid];
  const key = wrap(OCTET_STRING, []);
  return kind === 'public'
    ? wrap(SEQUENCE, [...algorithm, ...wrap(BIT_STRING, [0, ...wrap(SEQUENCE, key)])])
    : wrap(SEQUENCE, [INTEGER, 1, 0, ...algorithm, ...wrap(OCTET_STRING, key)]);
}

export function toDer(kind: KeyKind, set: ParameterSet, key: Uint8Array): OwnedBytes {
  const start = header(kind, set);
  const der = new Uint8Array(start.length + set.lengths[`${kind}Key`]);
  der.set(start);
  der.set(key, start.length);
  return der;
}

interface Element {
  tag: number | undefined;
  contents: Uint8Array;
  rest: Uint8Array;
}

function readElement(bytes: Uint8Array): Element {
  const first = bytes[1] ?? 0;
  const start = first < 0x80 ? 2 : 2 + (first & 0x7f);
  if (start > 6 || first === 0x80) throw badFile('it is not DER');
  const length = first < 0x80 ? first : bytes.subarray(2, start).reduce((sum, byte) => sum * 256 + byte, 0);
  if (start + length > bytes.length) {
    throw badFile(`it is truncated: ${bytes.length} bytes are left where ${start + length} are needed`);
  }
  return {
    tag: bytes[0],
    contents: bytes.subarray(start, start + length),
    rest: bytes.subarray(start + length),
  };
}

function dotted(oid: Uint8Array): string {
  const arcs: number[] = [];
  let arc = 0;
  for (const byte of oid.subarray(0, 32)) {
    arc = arc * 128 + (byte & 0x7f);
    if (byte & 0x80) continue;
    const top = Math.min(Math.floor(arc / 40), 2);
    arcs.push(...(arcs.length === 0 ? [top, arc - 40 * top] : [arc]));
    arc = 0;
  }
  return arcs.join('.');
}

function setOf(oid: Uint8Array): ParameterSet {
  const isSaber =
    oid.length === SABER_ARC.length + 1 && SABER_ARC.every((byte, index) => oid[index] === byte);
  const arc = isSaber ? (oid[SABER_ARC.length] as number) : 0;
  const set = SETS[arc - FIRST_SET];
  if (set) return set;
  if (arc >= 1 && arc < FIRST_SET) {
    throw badFile(
      `its OID ${dotted(oid)} is ${SETS[(arc - 1) % 3]?.name} with the shared secret cut short, to ` +
        `${arc <= 3 ? 16 : 24} bytes. In Bouncy Castle, use the kem256r3 parameters`,
    );
  }
  throw badFile(`it is for another algorithm, with the OID ${dotted(oid)}`);
}

/** Parses just enough to find the set or to name what else this is. The header must then match. */
export function fromDer(kind: KeyKind, der: Uint8Array): { set: ParameterSet; key: OwnedBytes } {
  const notKeyInfo = 'it is neither SubjectPublicKeyInfo nor PKCS#8, or its start is missing';
  if (der.length > 0 && der[0] !== SEQUENCE) throw badFile(notKeyInfo);
  const outer = readElement(der);
  if (outer.rest.length > 0) throw badFile(`it has trailing bytes: ${outer.rest.length} after its end`);

  const first = readElement(outer.contents);
  const found: KeyKind = first.tag === INTEGER ? 'secret' : 'public';
  const algorithm = found === 'secret' ? readElement(first.rest) : first;
  const oid = algorithm.tag === SEQUENCE ? readElement(algorithm.contents) : undefined;
  if (oid?.tag !== OID) throw badFile(notKeyInfo);
  if (found === 'public' && algorithm.rest[0] === OCTET_STRING) throw encrypted();
  const set = setOf(oid.contents);
  if (found !== kind) throw wrongKind(kind);

  const expected = header(kind, set);
  const length = expected.length + set.lengths[`${kind}Key`];
  if (der.length !== length || expected.some((byte, index) => der[index] !== byte)) {
    throw badFile(
      `it names ${set.name}, but is not laid out as Bouncy Castle's ${length}-byte ${kind} key files are`,
    );
  }
  return { set, key: new Uint8Array(der.subarray(expected.length)) };
}
