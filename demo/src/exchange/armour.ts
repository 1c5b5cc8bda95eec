// Bytes as text that survives a chat or a mail: base64 between a BEGIN and an END line, as in PEM.
// Every error here is a sentence for the reader.
type Bytes = Uint8Array<ArrayBuffer>;

const LABELS = {
  'public key': 'PUBLIC KEY',
  ciphertext: 'SABER CIPHERTEXT',
  message: 'SABER MESSAGE',
  'secret key': 'PRIVATE KEY',
};
export type Kind = keyof typeof LABELS;

export interface Block {
  bytes: Bytes;
  /** Eight hex digits on a line after the block, where other readers of PEM ignore them. */
  check?: string | undefined;
}

const MAX_PASTED_LENGTH = 1_000_000;

export function toArmour(kind: Kind, { bytes, check }: Block): string {
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const lines = [`-----BEGIN ${LABELS[kind]}-----`, ...(digits.match(/.{1,64}/g) ?? [])];
  return `${lines.join('\n')}\n-----END ${LABELS[kind]}-----\n${check ? `(check ${check})\n` : ''}`;
}

/** What chats and mail programs add, in the order that it is taken off. */
const WRAPPING = [
  /\p{Default_Ignorable_Code_Point}/gu, // zero-width characters and soft hyphens
  /^[> \t]{0,40}(```|~~~)[a-z]{0,10}[ \t]*$/gm, // a code fence
  /^((?!--).){0,60}:[^\S\n]/gm, // [12:03] Bob:
  /^[> \t]{0,40}\[[^\]\n]{1,40}\]( <[^>\n]{1,40}>)?/gm, // [12:03] <Bob>
  /[\s>`\p{Quotation_Mark}]/gu,
];

/** One line with no spaces, in which each run of dashes, however it was typeset, is one hyphen. */
function unwrap(pasted: string): string {
  const lines = pasted.replace(/(\\r)?\\n/g, '\n');
  return WRAPPING.reduce((text, wrapping) => text.replace(wrapping, ''), lines).replace(/\p{Dash}+/gu, '-');
}

/** Gives `reason`, unless the text has no trace of a block: then nothing was damaged, and it is just words. */
export function refusal(kind: Kind, pasted: string, reason: string): Error {
  const hasTrace = /-(BEGIN|END)/.test(unwrap(pasted)) || /[A-Za-z0-9+/]{36}/.test(pasted);
  return new Error(
    hasTrace
      ? reason
      : `This looks like plain text. This box takes a block that starts with “BEGIN ${LABELS[kind]}”.`,
  );
}

function fromBase64(kind: Kind, pasted: string, digits: string): Bytes {
  const damaged = (reason: string): Error => refusal(kind, pasted, reason);
  const stray = /[^A-Za-z0-9+/=]/u.exec(digits)?.[0];
  if (stray) throw damaged(`There is a “${stray}” in this text, which no ${kind} has. Copy it again.`);
  if (/=[^=]/.test(digits)) {
    throw damaged(`A ${kind} ends at its “=”, but this text goes on. A mail program may have changed it.`);
  }
  try {
    return Uint8Array.from(atob(digits), (character) => character.charCodeAt(0));
  } catch {
    throw damaged(`This ${kind} has lost or gained characters. Copy it again.`);
  }
}

const labelOf = (kind: Kind): string => LABELS[kind].replace(' ', '');

/** Finds the one block of that kind among any other text. Text with no block at all is read as bare base64. */
export function fromArmour(kind: Kind, pasted: string): Block {
  if (pasted.length > MAX_PASTED_LENGTH) throw new Error(`This is far too long for a ${kind}.`);
  const text = unwrap(pasted);
  // Where two blocks meet, one hyphen is left between them, and each needs its own.
  const [, ...starts] = text.replaceAll('-BEGIN', '--BEGIN').split(`-BEGIN${labelOf(kind)}-`);
  if (starts.length === 0) {
    const other = (Object.keys(LABELS) as Kind[]).find((each) => text.includes(`BEGIN${labelOf(each)}`));
    if (other === 'secret key') throw new Error('This is a secret key, which should never be sent.');
    if (other === 'public key' && kind === 'ciphertext')
      throw new Error('This is a public key. To answer it, choose “Be Bob” above, and paste it there.');
    if (other && other !== kind) throw new Error(`This is a ${other}. This box takes a ${kind}.`);
    if (text.includes(`END${labelOf(kind)}`))
      throw new Error(`The start of this ${kind} is missing. Copy it from its BEGIN line.`);
    if (text.includes('-BEGIN')) throw new Error(`The BEGIN line of this text does not say ${LABELS[kind]}.`);
    return { bytes: fromBase64(kind, pasted, text) };
  }
  const blocks = starts.map((start) => start.split(`-END${labelOf(kind)}-`));
  if (blocks.some((parts) => parts.length < 2))
    throw new Error(`The end of this ${kind} is missing. Copy all of it, with its END line.`);
  const [[digits, after]] = blocks as [[string, string]];
  if (blocks.some(([other]) => other !== digits))
    throw new Error(`This text holds more than one ${kind}. Paste one at a time.`);
  return { bytes: fromBase64(kind, pasted, digits), check: /^\(check([0-9a-f]{8})/.exec(after)?.[1] };
}
