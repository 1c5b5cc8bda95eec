import type { JSX } from 'preact';
import { Glossary, Term } from './ui/Term.tsx';

const EXCHANGE = `import { saber } from 'saber-wasm';

const { publicKey, secretKey } = saber.keygen();
const { cipherText, sharedSecret } = saber.encapsulate(publicKey);
const sameSecret = saber.decapsulate(cipherText, secretKey);
console.log(sameSecret.every((byte, i) => byte === sharedSecret[i]));

const batch = saber.encapsulateBatch(new Array(4).fill(publicKey));`;

const PROGRAM = `import * as box from 'saber-wasm/box';

const keys = await box.generateKeys();
const publicKey = await box.importPublicKey(keys.publicKey);
const secretKey = await box.importSecretKey(keys.secretKey);

const sealed = await publicKey.seal('Hello');
const opened = await secretKey.open(sealed);
console.log(new TextDecoder().decode(opened));`;

const COMMANDS = `npm install path/to/saber-wasm
node exchange.mjs
node hello.mjs`;

export function Closing(): JSX.Element {
  return (
    <footer id="use">
      <h2>Use the package</h2>
      <p>
        This program runs the exchange from the top of this page, and then a batch of four. Save it as{' '}
        <code>exchange.mjs</code>:
      </p>
      <pre>{EXCHANGE}</pre>
      <p>
        To encrypt messages, use the part of <code>saber-wasm</code> that is called the box. It combines Saber
        with <Term of="X25519" />, a classic key exchange, so an attacker would have to break both. Save this
        program as <code>hello.mjs</code>:
      </p>
      <pre>{PROGRAM}</pre>
      <p>
        The package is not on npm yet. Install it from a clone of the saber-wasm repository, which is the
        folder where <code>npm start</code> serves this page. The programs print “true” and “Hello”:
      </p>
      <pre>{COMMANDS}</pre>
      <p>
        <strong>Saber is not a NIST standard.</strong> It was a finalist in NIST’s competition, which chose{' '}
        <Term of="ML-KEM" /> instead. <strong>This code has had no independent audit.</strong>
      </p>
      <p>This page runs entirely in your browser, and sends nothing anywhere.</p>
      <Glossary />
    </footer>
  );
}
