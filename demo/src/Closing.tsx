import type { JSX } from 'preact';
import { Glossary, Term } from './ui/Term.tsx';

const PROGRAM = `import * as box from 'saber-wasm/box';

const keys = await box.generateKeys();
const publicKey = await box.importPublicKey(keys.publicKey);
const secretKey = await box.importSecretKey(keys.secretKey);

const sealed = await publicKey.seal('Hello');
const opened = await secretKey.open(sealed);
console.log(new TextDecoder().decode(opened));`;

const COMMANDS = `npm install path/to/saber-wasm
node hello.mjs`;

export function Closing(): JSX.Element {
  return (
    <footer id="use">
      <h2>Use the package</h2>
      <p>
        To encrypt messages, use the part of <code>saber-wasm</code> that is called the box. It combines Saber
        with <Term of="X25519" />, a classic key exchange, so an attacker would have to break both. Save this
        program as <code>hello.mjs</code>:
      </p>
      <pre>{PROGRAM}</pre>
      <p>
        The package is not on npm yet, so install it from a clone of its repository. Then run the program,
        which prints “Hello”:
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
