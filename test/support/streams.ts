// Drives the box's streams, and models their frames on the `hpke` package.
import { createCipheriv, createDecipheriv } from 'node:crypto';

export const joined = (chunks) => new Uint8Array(Buffer.concat(chunks));

/** What comes out when these are written and the stream is closed, up to an error if there is one. */
export async function outcome({ readable, writable }, writes) {
  const chunks = [];
  ReadableStream.from(writes)
    .pipeTo(writable)
    .catch(() => {}); // the readable side has the same error
  try {
    for await (const chunk of readable) chunks.push(chunk);
    return { chunks };
  } catch (error) {
    return { chunks, error };
  }
}

export async function through(stream, writes) {
  const { chunks, error } = await outcome(stream, writes);
  if (error) throw error;
  return chunks;
}

/** The bytes, cut at these places. A place may repeat, which gives an empty chunk. */
export function cutAt(bytes, places) {
  const ends = [...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}

/** A sealed stream's header, and then each of its frames. */
export function partsOf(bytes, headerLength) {
  const parts = [bytes.subarray(0, headerLength)];
  for (let at = headerLength; at < bytes.length; at += parts.at(-1).length)
    parts.push(bytes.subarray(at, at + 20 + Buffer.from(bytes.subarray(at, at + 4)).readUInt32BE()));
  return parts;
}

export function padded(piece) {
  const zeros = 255 - (piece.length % 256);
  return joined([piece, new Uint8Array(zeros), Uint8Array.of(zeros)]);
}

/** `context` is an HPKE context, or has its `Seal`. */
export async function framesOf(context, pieces, aad) {
  const frames = [];
  for (const piece of [...pieces, new Uint8Array()].map(padded)) {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(piece.length);
    frames.push(length, await context.Seal(piece, aad));
  }
  return frames;
}

/** The pieces with their padding, the empty last one included. */
export async function piecesOf(context, frames, aad) {
  const pieces = [];
  for (const frame of frames) pieces.push(await context.Open(frame.subarray(4), aad));
  return pieces;
}

/** What seals or opens a reply stream's frames in turn, under the keys that an HPKE context exports. */
export async function replyContext(hpke, nonce) {
  const keys = await hpke.Export(joined([Buffer.from('padded'), nonce]), 44);
  let index = 0n;
  function next(create, aad) {
    const iv = (BigInt(`0x${Buffer.from(keys.subarray(32)).toString('hex')}`) ^ index++).toString(16);
    return create('aes-256-gcm', keys.subarray(0, 32), Buffer.from(iv.padStart(24, '0'), 'hex')).setAAD(aad);
  }
  return {
    keys,
    Seal(piece, aad) {
      const aes = next(createCipheriv, aad);
      return joined([aes.update(piece), aes.final(), aes.getAuthTag()]);
    },
    Open(body, aad) {
      const aes = next(createDecipheriv, aad).setAuthTag(body.subarray(-16));
      return joined([aes.update(body.subarray(0, -16)), aes.final()]);
    },
  };
}
