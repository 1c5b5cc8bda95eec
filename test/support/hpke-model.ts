import { createHmac, hkdfSync } from 'node:crypto';

const labeled = (label) => Buffer.from(`HPKE-v1KEM\xff\x01${label}`, 'latin1');

/** What RFC 9180, section 7.1.3, derives for the KEM id 0xff01, at the length of a Saber seed. */
export function derivedSecrets(ikm) {
  const input = Buffer.concat([labeled('dkp_prk'), ikm]);
  return {
    prk: createHmac('sha256', '').update(input).digest(),
    seed: new Uint8Array(hkdfSync('sha256', input, '', Buffer.from([0, 96, ...labeled('sk')]), 96)),
  };
}
