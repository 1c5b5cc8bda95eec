import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { startWorker } from '../start-worker.ts';
import { Verdict } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { Term } from '../ui/Term.tsx';
import { ByteGrid, count, Hex, toHex } from '../ui/values.tsx';
import { useOutcome } from '../use-outcome.ts';
import { Prose } from './boxes.tsx';
import { open, seal } from './messages.ts';
import type { Party } from './party-worker.ts';

const alice = startWorker<Party>('party-worker.js');
const bob = startWorker<Party>('party-worker.js');
const NOTHING = new Uint8Array();

type Exchanged = Record<'publicKey' | 'cipherText' | 'aliceSecret' | 'bobSecret', Uint8Array<ArrayBuffer>>;

async function exchange(set: string): Promise<Exchanged> {
  const publicKey = await alice.ask((party) => party.makeKey(set));
  const { cipherText, sharedSecret } = await bob.ask((party) => party.encapsulate(set, publicKey));
  const aliceSecret = await alice.ask((party) => party.decapsulate(set, cipherText));
  return { publicKey, cipherText, aliceSecret, bobSecret: sharedSecret };
}

function OnTheWire({
  name,
  to,
  bytes,
}: {
  name: string;
  to: 'Alice' | 'Bob';
  bytes: Uint8Array;
}): JSX.Element {
  const title = `${name}, ${count(bytes.length)} bytes`;
  return (
    <div class={`wire to-${to.toLowerCase()}`}>
      <b data-value={name}>{to === 'Bob' ? `${title} →` : `← ${title}`}</b>
      <ByteGrid label={`${title}, sent to ${to}`} bytes={bytes} />
    </div>
  );
}

function Message({ exchanged }: { exchanged: Exchanged | undefined }): JSX.Element {
  const [text, setText] = useState('Meet me at the lattice.');
  const { value, error } = useOutcome(
    useCallback(async () => {
      if (!exchanged) return undefined;
      const sealed = await seal(exchanged.bobSecret, 'Bob', text);
      return { sealed, opened: await open(exchanged.aliceSecret, 'Bob', sealed) };
    }, [text, exchanged]),
  );
  return (
    <>
      <Prose label="Bob types" text={text} onChange={setText} />
      <div>
        <span class="note">
          Bob encrypts it with the secret, using <Term of="AES-GCM" />, and sends{' '}
          {count(value?.sealed.length ?? 0)} bytes:
        </span>
        <code class="hex one-line" data-value="On the wire">
          {toHex(value?.sealed ?? NOTHING)}
        </code>
      </div>
      {error ? <Verdict good={false}>{error}</Verdict> : <Prose label="Alice reads" text={value?.opened} />}
    </>
  );
}

function Outcome({ publicKey, cipherText, aliceSecret, bobSecret }: Exchanged): JSX.Element {
  const agree = toHex(aliceSecret) === toHex(bobSecret);
  const sent = count(publicKey.length + cipherText.length);
  return (
    <Verdict good={agree}>
      {agree
        ? `Alice and Bob have the same secret. The public key and the ciphertext add up to ${sent} bytes.`
        : 'The secrets differ.'}
    </Verdict>
  );
}

export function LiveExchange({ set }: { set: string }): JSX.Element {
  const [round, setRound] = useState(0);
  const { value, error } = useOutcome(useCallback(() => exchange(set), [set, round]));
  return (
    <Figure
      id="live"
      origin="package"
      conclusion={
        error ? <Verdict good={false}>{error}</Verdict> : value ? <Outcome {...value} /> : 'Exchanging…'
      }
      room={120}
      caption={
        <>
          Alice and Bob run in separate <Term of="worker">workers</Term>, and use new random numbers for every
          exchange. Each small square is one byte that was sent. A stronger colour means a larger value.
        </>
      }
    >
      <div class="conversation">
        <p class="by-alice">
          <b>1. Keygen.</b> Alice makes a public key and a secret key. She sends Bob the public one.
        </p>
        <OnTheWire name="Public key" to="Bob" bytes={value?.publicKey ?? NOTHING} />
        <p class="by-bob">
          <b>2. Encapsulate.</b> Bob uses the public key to make two things: the shared secret and a
          ciphertext. He sends only the ciphertext.
        </p>
        <OnTheWire name="Ciphertext" to="Alice" bytes={value?.cipherText ?? NOTHING} />
        <p class="by-alice last">
          <b>3. Decapsulate.</b> Alice uses her secret key to get the shared secret from the ciphertext.
        </p>
      </div>
      <div class="columns">
        <Hex label="Alice’s secret" bytes={value?.aliceSecret} />
        <Hex label="Bob’s secret" bytes={value?.bobSecret} />
      </div>
      <Message exchanged={value} />
      <div>
        <button type="button" onClick={() => setRound(round + 1)}>
          New exchange
        </button>
      </div>
    </Figure>
  );
}
