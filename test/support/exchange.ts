// The program that each runtime and bundler is asked to run.
import { model } from './model.ts';

/** Defines `exchange()`, given `saber`. It returns a known answer, if a random exchange works too. */
export const EXCHANGE = `
function exchange() {
  const random = saber.keygen();
  const sent = saber.encapsulate(random.publicKey);
  if (String(saber.decapsulate(sent.cipherText, random.secretKey)) !== String(sent.sharedSecret)) return 'wrong';
  const { publicKey, secretKey } = saber.keygen(new Uint8Array(96));
  return saber.decapsulate(saber.encapsulate(publicKey, new Uint8Array(32)).cipherText, secretKey).join();
}`;

export const importing = (entry, then) => `import { saber } from '${entry}';${EXCHANGE}\n${then}`;

const oracle = model('Saber');
export const ANSWER = oracle
  .encapsulate(oracle.keygen(new Uint8Array(96)).publicKey, new Uint8Array(32))
  .sharedSecret.join();
