// The boxes through which a reader carries text.
import type { ComponentChildren, JSX, TargetedClipboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import { Verdict } from '../ui/controls.tsx';
import { askBeforeLeaving } from './leaving.ts';

/** Resets the button that was pressed last, since the clipboard holds only one text. */
let forgetCopy: (() => void) | undefined;

export function ToCopy({ label, text = '' }: { label: string; text: string | undefined }): JSX.Element {
  const [outcome, setOutcome] = useState({ text: '', label: '' });
  async function copy(): Promise<void> {
    askBeforeLeaving();
    forgetCopy?.();
    forgetCopy = () => setOutcome({ text: '', label: '' });
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, label: 'Copied' });
    } catch {
      setOutcome({ text, label: 'Select the text, and copy it' });
    }
  }
  return (
    <div class="stack">
      <label class="field">
        {label}
        <textarea
          rows={4}
          readOnly
          value={text}
          onCopy={askBeforeLeaving}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <button type="button" disabled={!text} onClick={copy}>
        {text && outcome.text === text ? outcome.label : 'Copy'}
      </button>
    </div>
  );
}

interface ToFillProps {
  label: string;
  text: string;
  error: string | undefined;
  onChange(text: string): void;
  /** Shown below the box, unless there is an error. */
  children?: ComponentChildren;
}

/** A new block takes the place of the old, wherever the caret is. The rest of a block joins its start. */
function makeRoom({ clipboardData, currentTarget }: TargetedClipboardEvent<HTMLTextAreaElement>): void {
  if (clipboardData?.getData('text').includes('BEGIN')) currentTarget.select();
}

export function ToFill({ label, text, error, onChange, children }: ToFillProps): JSX.Element {
  return (
    <div class="stack">
      <label class="field">
        {label}
        <textarea
          class="to-fill"
          rows={4}
          spellcheck={false}
          value={text}
          onPaste={makeRoom}
          onInput={({ currentTarget }) => {
            currentTarget.scrollIntoView({ block: 'nearest' });
            onChange(currentTarget.value);
          }}
        />
      </label>
      {error ? <Verdict good={false}>{error}</Verdict> : children}
    </div>
  );
}

interface ProseProps {
  label: string;
  text: string | undefined;
  /** Without it, the text is only to be read. */
  onChange?(text: string): void;
}

/** A person's words, in their own direction and lines. A hidden copy of them gives the box its height. */
export function Prose({ label, text = '', onChange }: ProseProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <span class="prose">
        <textarea
          rows={1}
          dir="auto"
          readOnly={!onChange}
          value={text}
          onInput={(event) => onChange?.(event.currentTarget.value)}
        />
        {/* The space keeps a last, empty line. WebKit does not resize for a copy made by attr(). */}
        <span>{`${text} `}</span>
      </span>
    </label>
  );
}
