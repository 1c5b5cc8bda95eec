// An exchange with another tab or machine, where the reader is the wire.
import type { JSX } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { Verdict } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { Hex } from '../ui/values.tsx';
import { startParty, useConversation } from './parties.ts';

const party = startParty();

function readCipherText(pasted: string): Uint8Array<ArrayBuffer> {
  if (pasted.includes('-----'))
    throw new Error('That is a key. This box takes the ciphertext that Bob makes from it.');
  const digits = pasted.replace(/\s/g, '');
  const stray = /[^A-Za-z0-9+/=]/u.exec(digits);
  if (stray) throw new Error(`A ciphertext is base64, which has no “${stray[0]}”.`);
  try {
    return Uint8Array.from(atob(digits), (character) => character.charCodeAt(0));
  } catch {
    throw new Error('The ciphertext is cut short, or has something after its end.');
  }
}

function ToCopy({ name, text }: { name: string; text: string }): JSX.Element {
  const [outcome, setOutcome] = useState({ text: '', label: '' });
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, label: 'Copied' });
    } catch {
      setOutcome({ text, label: 'Select the text, and copy it' });
    }
  }
  return (
    <>
      <label class="field">
        Send this {name}
        <textarea rows={4} readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" onClick={copy}>
        {text && outcome.text === text ? outcome.label : `Copy the ${name}`}
      </button>
    </>
  );
}

function ToPaste({ label, onChange }: { label: string; onChange(text: string): void }): JSX.Element {
  return (
    <label class="field">
      {label}
      <textarea rows={4} spellcheck={false} onInput={(event) => onChange(event.currentTarget.value.trim())} />
    </label>
  );
}

function AsAlice({ set }: { set: string }): JSX.Element {
  const [pasted, setPasted] = useState('');
  const key = useConversation(useCallback(() => party.makeKey(set), [set]));
  const { value, error } = useConversation(
    useCallback(async () => (pasted ? party.decapsulate(readCipherText(pasted)) : undefined), [pasted]),
  );
  return (
    <div class="stack side" id="as-alice">
      <b>Be Alice, with {set}</b>
      <ToCopy name="public key" text={key.value?.pem ?? ''} />
      <ToPaste label="Paste Bob’s ciphertext" onChange={setPasted} />
      {error && <Verdict good={false}>{error}</Verdict>}
      {value && <Hex label="Your secret" bytes={value} />}
    </div>
  );
}

function AsBob(): JSX.Element {
  const [pasted, setPasted] = useState('');
  const { value, error } = useConversation(
    useCallback(async () => (pasted ? party.encapsulate(pasted) : undefined), [pasted]),
  );
  return (
    <div class="stack side" id="as-bob">
      <b>Be Bob{value && `, with ${value.set}`}</b>
      <ToPaste label="Paste Alice’s public key" onChange={setPasted} />
      {error && <Verdict good={false}>{error}</Verdict>}
      {value ? (
        <>
          <ToCopy name="ciphertext" text={btoa(String.fromCharCode(...value.cipherText))} />
          <Hex label="Your secret" bytes={value.sharedSecret} />
        </>
      ) : (
        <p class="note">A ciphertext to send back will appear here.</p>
      )}
    </div>
  );
}

export function ByHand({ set }: { set: string }): JSX.Element {
  return (
    <Figure
      id="by-hand"
      origin="package"
      caption="Alice’s key lasts until the page is reloaded or the set is changed. A ciphertext for any other key gives no error, only a different secret."
    >
      <div class="columns">
        <AsAlice key={set} set={set} />
        <AsBob />
      </div>
    </Figure>
  );
}
