// Answers sealed requests, and keeps nothing between them. Copy this folder into your project, and in it run:
//
//   node make-keys.mjs
//   npx esbuild browser.mjs --bundle --format=esm --outfile=bundle.js
//   node --env-file=secret.env server.mjs
//
// Keep secret.env out of version control. Serve the page over HTTPS: whoever can change it can change its key.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { importSecretKey } from 'saber-wasm/box';

/** @import { IncomingMessage, ServerResponse } from 'node:http' */

const MAX_BODY = 65_536;
// Without no-transform, a proxy that compresses holds a streamed reply's words back until the last.
const BYTES = { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-transform' };
const key = await importSecretKey(/** @type {string} */ (process.env.SECRET_KEY));

/** @type {(name: string, type: string) => { type: string, body: Uint8Array }} */
const file = (name, type) => ({ type, body: readFileSync(new URL(name, import.meta.url)) });
const files = new Map([
  ['GET /', file('index.html', 'text/html')],
  ['GET /bundle.js', file('bundle.js', 'text/javascript')],
]);

/**
 * Your application. Anyone can seal a request, and anyone who saw one can send it again. So a request that
 * changes something must hold proof of its sender, and an id that you act on only once.
 * @type {(message: Uint8Array) => string}
 */
const replyTo = (message) => `You said: ${new TextDecoder().decode(message)}`;

/**
 * Stands in for an answer that takes time to make, such as a language model's.
 * @param {string} text
 * @returns {ReadableStream<Uint8Array>}
 */
function wordByWord(text) {
  const words = text.split(/(?<= )/);
  return new ReadableStream({
    async pull(output) {
      output.enqueue(new TextEncoder().encode(words.shift()));
      if (words.length === 0) output.close();
      else await setTimeout(200);
    },
  });
}

/**
 * Closing the connection keeps Node from reading the rest of an unwanted body.
 * @type {(response: ServerResponse, status: number) => void}
 */
const refuse = (response, status) => void response.writeHead(status, { Connection: 'close' }).end();

/** @type {(request: IncomingMessage, response: ServerResponse) => Promise<unknown>} */
async function answer(request, response) {
  // A body must state its length, and Node reads no more than that.
  if (request.headers['transfer-encoding']) return refuse(response, 411);
  if (Number(request.headers['content-length']) > MAX_BODY) return refuse(response, 413);

  const route = `${request.method} ${request.url?.split('?')[0]}`;
  if (route === 'POST /ask') {
    const { message, sealReply } = await key.receive(await buffer(request), { context: 'ask' });
    const reply = await sealReply(replyTo(message));
    return response.writeHead(200, BYTES).end(reply);
  }
  if (route === 'POST /stream') {
    const { message, sealReplyStream } = await key.receive(await buffer(request), { context: 'stream' });
    const body = /** @type {any} */ (wordByWord(replyTo(message)).pipeThrough(sealReplyStream()));
    // Readable.fromWeb cancels the source as soon as the client leaves. Its types want Node's own stream.
    return pipeline(Readable.fromWeb(body), response.writeHead(200, BYTES));
  }
  const found = files.get(route);
  if (!found) return refuse(response, 404);
  return response.writeHead(200, { 'Content-Type': found.type }).end(found.body);
}

/** A request that does not open, and a client that has left. Any other error is this server's own. */
const CLIENTS_FAULTS = ['CANNOT_OPEN', 'ECONNRESET', 'ERR_STREAM_PREMATURE_CLOSE'];

const server = createServer((request, response) => {
  answer(request, response).catch((error) => {
    const isClientsFault = CLIENTS_FAULTS.includes(error.code);
    if (!isClientsFault) console.error(error);
    // A streamed reply that is cut off has no end, so the page refuses it.
    if (response.headersSent) response.destroy();
    else refuse(response, isClientsFault ? 400 : 500);
  });
});

server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${port}/`);
});
