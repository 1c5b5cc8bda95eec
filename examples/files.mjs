// Seals and opens files with the box, in Node, Deno or Bun. Copy this file into your project.
//
// Each call writes its file whole or not at all, and fails with EEXIST if the name is taken. Only a process that
// is killed leaves something behind: a file whose name ends in .part, which you can delete.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';

/**
 * @import { IncomingMessage, ServerResponse } from 'node:http'
 * @import { BoxPublicKey, BoxSecretKey, BoxStream } from 'saber-wasm/box'
 * @typedef {AsyncIterable<Uint8Array>} Source A stream of Node or of the web, such as createReadStream('scan.pdf').
 */

/**
 * Gives a file its name, and fails if that name is taken. A rename alone would replace the other file.
 * @type {(partial: string, path: string) => void}
 */
function giveName(partial, path) {
  try {
    fs.linkSync(partial, path);
  } catch {
    // FAT and exFAT have no hard links. There, a kill between these two lines leaves the file empty.
    fs.writeFileSync(path, '', { flag: 'wx' });
    fs.renameSync(partial, path);
  }
}

/**
 * Writes the source under a temporary name, and gives the file its own name only if nothing failed.
 * @param {Source} source
 * @param {string} path
 * @param {() => BoxStream[]} makeSteps The streams that the data goes through on its way.
 * @returns {Promise<void>}
 */
export async function saveWhole(source, path, makeSteps = () => []) {
  const partial = join(dirname(path), `${randomUUID()}.part`);
  try {
    // A name that is taken is refused now, and not only after hours of work.
    if (fs.lstatSync(path, { throwIfNoEntry: false }))
      throw Object.assign(new Error(`${path} exists already`), { code: 'EEXIST' });
    const steps = /** @type {any[]} */ ([source, ...makeSteps()]); // Node's types lack `pipeline`'s web streams
    const fd = fs.openSync(partial, 'wx', 0o600);
    await pipeline([...steps, fs.createWriteStream(partial, { fd, flush: true })]);
    giveName(partial, path);
  } finally {
    // A failure before the pipeline began would leave the source's file open.
    if (source instanceof fs.ReadStream) source.on('error', () => {}).destroy();
    fs.rmSync(partial, { force: true });
  }
}

/** @type {(recipient: BoxPublicKey, source: Source, path: string) => Promise<void>} */
export const sealToFile = (recipient, source, path) =>
  saveWhole(source, path, () => [recipient.sealStream()]);

/** @type {(me: BoxSecretKey, source: Source, path: string) => Promise<void>} */
export const openToFile = (me, source, path) => saveWhole(source, path, () => [me.openStream()]);

/**
 * A command's output, as a source that fails if the command does. Its `stdout` alone would end as if all were well.
 * @param {string} program
 * @param {string[]} args
 * @returns {Source}
 */
export async function* outputOf(program, args) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  closed.catch(() => {}); // it is awaited below
  try {
    await once(child, 'spawn');
    yield* child.stdout;
    const [code, signal] = await closed;
    if (code !== 0) throw new Error(`${program} failed with ${signal ?? `exit code ${code}`}`);
  } finally {
    child.kill();
  }
}

/**
 * Opens an upload into a file, and answers it. It rejects, after answering 500, if the fault is the server's own.
 * Anyone can seal a file to you, so limit the size of uploads as you normally would.
 * @param {BoxSecretKey} me
 * @param {IncomingMessage} request
 * @param {ServerResponse} response
 * @param {string} path
 * @returns {Promise<void>}
 */
export async function receiveUpload(me, request, response, path) {
  try {
    // A failed pipeline destroys its source. The request must outlive that, or the client never hears the refusal.
    await openToFile(me, request.iterator({ destroyOnReturn: false }), path);
    response.writeHead(201).end();
  } catch (error) {
    const { code = '' } = /** @type {{ code?: string }} */ (error);
    const status = { CANNOT_OPEN: 400, ECONNRESET: 400, EEXIST: 409 }[code];
    // The connection can carry another request only when the rest of this one has been read.
    request.resume();
    response.writeHead(status ?? 500).end();
    if (!status) throw error;
  }
}
