// An exchange with another tab or machine, whose texts the reader carries across.
import type { ComponentChildren, JSX } from 'preact';
import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import { startWorker } from '../start-worker.ts';
import { Choice, Verdict } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { Hex, toHex } from '../ui/values.tsx';
import { useOutcome } from '../use-outcome.ts';
import { ToCopy, ToFill } from './boxes.tsx';
import { Conversation } from './Conversation.tsx';
import { checkOf, readCipherText, readKey, writeCipherText, writeKey } from './carried.ts';
import type { Person } from './messages.ts';
import type { Party } from './party-worker.ts';
import { type Offer, type Secret, useSecret } from './use-secret.ts';

const party = startWorker<Party>('party-worker.js');

/** Alice's key for each set lasts, so that a look at another set does not spoil an exchange under way. */
const keyTexts = new Map<string, Promise<string>>();

function keyText(set: string): Promise<string> {
  const text = keyTexts.get(set) ?? party.ask(async (alice) => writeKey(set, await alice.makeKey(set)));
  keyTexts.set(set, text);
  return text;
}

interface Side {
  steps: ComponentChildren;
  secret: Uint8Array<ArrayBuffer> | undefined;
  conclusion: string;
}

interface PasteProps {
  label: string;
  side: Secret<Offer>;
  /** What is said of a paste that gives the secret which is held, and of one that gives another. */
  same: string;
  different: string;
}

function Paste({ label, side, same, different }: PasteProps): JSX.Element {
  const { pasted, error, offer, held, onPaste, takeOffer } = side;
  const isHeld = offer?.id === held?.id;
  return (
    <ToFill label={label} text={pasted} error={error} onChange={onPaste}>
      {offer && isHeld && offer.checked && <Verdict good>{same}</Verdict>}
      {offer && isHeld && !offer.checked && (
        <p role="status">
          This came without its “check” line. If it was damaged, messages will fail to open.
        </p>
      )}
      {offer && !isHeld && (
        <>
          <Verdict good={false}>{different}</Verdict>
          <button type="button" onClick={takeOffer}>
            Use it, and clear the conversation
          </button>
        </>
      )}
    </ToFill>
  );
}

function useAlice(set: string): Side {
  const key = useOutcome(useCallback(async () => ({ set, text: await keyText(set) }), [set]));
  const side = useSecret(async (pasted) => {
    // The reader may have sent the key of one set, and looked at another since.
    const { bytes, check, fitting } = readCipherText([set, ...keyTexts.keys()], pasted);
    for (const keySet of new Set(fitting)) {
      const secret = await party.ask((alice) => alice.decapsulate(keySet, bytes));
      if (!check || check === checkOf(secret))
        return { id: toHex(secret), secret, checked: check !== undefined, set: keySet };
    }
    throw new Error(
      'This ciphertext does not give Bob’s secret. It was changed on the way, or made for another key.',
    );
  });
  // An error may have named the set that was chosen before.
  useLayoutEffect(() => (side.error ? side.onPaste(side.pasted) : undefined), [set]);
  const steps = (
    <>
      <ToCopy label={`1. Send Bob this ${key.value?.set ?? set} key`} text={key.value?.text} />
      <Paste
        label="2. Paste Bob’s ciphertext"
        side={key.error ? { ...side, error: key.error } : side}
        same="This ciphertext gives you the same secret as Bob."
        different="This is not the ciphertext that gave you your secret."
      />
    </>
  );
  return {
    steps,
    secret: side.held?.secret,
    conclusion: side.held
      ? `You have a secret from your ${side.held.set} key, so you and Bob can now write to each other.`
      : 'You have no secret yet. Paste the ciphertext that Bob sends back.',
  };
}

function useBob(): Side {
  const side = useSecret(async (pasted) => {
    const { set, publicKey, checked } = readKey(pasted);
    const made = await party.ask((bob) => bob.encapsulate(set, publicKey));
    const cipherText = writeCipherText(made);
    return { id: set + toHex(publicKey), secret: made.sharedSecret, checked, set, cipherText };
  });
  const { held } = side;
  const steps = (
    <>
      <Paste
        label="1. Paste Alice’s public key"
        side={side}
        same={`This ${held?.set} key arrived intact.`}
        different="This is not the key that you answered."
      />
      <ToCopy label="2. Send Alice this ciphertext" text={held?.cipherText} />
    </>
  );
  return {
    steps,
    secret: held?.secret,
    conclusion: held
      ? `You made a secret with ${held.set}. Alice has it too once she pastes your ciphertext.`
      : 'You have no secret yet. Paste the public key that Alice sends you.',
  };
}

export function ByHand({ set }: { set: string }): JSX.Element {
  const [role, setRole] = useState<'Be Alice' | 'Be Bob'>('Be Alice');
  const me: Person = role === 'Be Alice' ? 'Alice' : 'Bob';
  const sides = { Alice: useAlice(set), Bob: useBob() };
  return (
    <Figure
      id="by-hand"
      origin="package"
      conclusion={sides[me].conclusion}
      caption="Keys, secrets and messages are never stored, so they are lost when you reload or close this page. The public key is in the PEM format and the ciphertext is in base64, so another program can play the other side. This page adds a checksum to the public key and to the ciphertext. The checksum catches copying mistakes, but it does not stop an attacker. Messages are encrypted with AES-GCM and a random nonce. The standard function HKDF turns the shared secret into two AES keys, one for each direction."
    >
      <Choice label="Your side" options={['Be Alice', 'Be Bob']} value={role} onChange={setRole} />
      {Object.entries(sides).map(([person, { steps, secret }]) => (
        <div key={person} id={`as-${person.toLowerCase()}`} class="stack side" hidden={person !== me}>
          <div class="columns">{steps}</div>
          {secret && <Hex label="Your secret" bytes={secret} />}
          {secret && <Conversation key={toHex(secret)} me={person as Person} secret={secret} />}
        </div>
      ))}
    </Figure>
  );
}
