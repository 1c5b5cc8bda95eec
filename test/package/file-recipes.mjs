// Runs examples/files.mjs on its failures. stream-recipes.test.ts copies this beside it, and starts it in each runtime.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { generateKeys, importPublicKey, importSecretKey } from 'saber-wasm/box';
import { openToFile, outputOf, receiveUpload, sealToFile } from './files.mjs';

const keys = await generateKeys();
const [to, me] = [await importPublicKey(keys.publicKey), await importSecretKey(keys.secretKey)];
const folder = fs.mkdtempSync(`${process.cwd()}/files-`);
process.chdir(folder);
const read = (path) => fs.createReadStream(path);
const content = randomBytes(4 << 20);

const snapshot = () =>
  fs
    .readdirSync('.')
    .sort()
    .map((name) => [name, fs.statSync(name).ino, fs.statSync(name).mtimeMs]);

/** Linux lists a process's open files. A stream closes its own a moment after it is destroyed. */
async function expectNoOpenFiles() {
  const isOurs = (fd) => {
    try {
      return fs.readlinkSync(`/proc/self/fd/${fd}`).startsWith(`${folder}/`);
    } catch {
      return false; // it was closed meanwhile
    }
  };
  if (process.platform !== 'linux') return;
  for (let turn = 0; fs.readdirSync('/proc/self/fd').some(isOurs); turn++) {
    assert.ok(turn < 1000, 'a file is still open');
    await setTimeout(10);
  }
}

async function leavesNothing(call, expected) {
  const before = snapshot();
  await assert.rejects(call, expected);
  assert.deepEqual(snapshot(), before);
  await expectNoOpenFiles();
}

async function roundTrip(name, source, expected) {
  await sealToFile(to, source, `${name}.sealed`);
  await openToFile(me, read(`${name}.sealed`), name);
  assert.ok(fs.readFileSync(name).equals(expected), name);
}

function* refilling() {
  const buffer = Buffer.alloc(1 << 16);
  for (let at = 0; at < content.length; at += buffer.length) {
    content.copy(buffer, 0, at);
    yield buffer;
  }
}

await roundTrip('empty', new Blob([]).stream(), Buffer.alloc(0));
await roundTrip('copy', refilling(), content);
await roundTrip('output', outputOf('cat', ['copy']), content);
await pipeline(refilling(), to.sealStream(), fs.createWriteStream('piped.sealed'));
await openToFile(me, read('piped.sealed'), 'piped');
assert.ok(fs.readFileSync('piped').equals(content), 'a source that refills its buffer');

for (const taken of ['copy', 'copy.sealed']) {
  await leavesNothing(() => openToFile(me, read('copy.sealed'), taken), { code: 'EEXIST' });
  await leavesNothing(() => sealToFile(to, read('copy'), taken), { code: 'EEXIST' });
}
async function* overtaken() {
  yield content;
  fs.writeFileSync('late', 'theirs');
}
await assert.rejects(sealToFile(to, overtaken(), 'late'), { code: 'EEXIST' });
assert.equal(fs.readFileSync('late', 'utf8'), 'theirs');

const whole = fs.readFileSync('copy.sealed');
const changed = Buffer.from(whole);
changed[9000] ^= 1;
for (const damaged of [whole.subarray(0, -276), changed, Buffer.alloc(0)]) {
  fs.writeFileSync('damaged', damaged);
  await leavesNothing(() => openToFile(me, read('damaged'), 'new'), { code: 'CANNOT_OPEN' });
}
await leavesNothing(() => openToFile(me, read('missing'), 'new'), { code: 'ENOENT' });
await leavesNothing(() => sealToFile(to, read('missing'), 'new'), { code: 'ENOENT' });
await leavesNothing(() => sealToFile(to, read('copy'), 'missing/new'), { code: 'ENOENT' });
const destroyed = await importSecretKey(keys.secretKey);
destroyed.destroy();
await leavesNothing(() => openToFile(destroyed, read('copy.sealed'), 'new'), { code: 'DESTROYED_KEY' });
for (const [program, args, error] of [
  ['sh', ['-c', 'exit 2'], /exit code 2/],
  ['sh', ['-c', 'cat copy; kill -9 $$'], /SIGKILL/],
  ['no-such-program', [], { code: 'ENOENT' }],
]) {
  await leavesNothing(() => sealToFile(to, outputOf(program, args), 'new'), error);
}

const uploads = [];
const server = createServer((request, response) => {
  uploads.push(receiveUpload(me, request, response, request.url.slice(1)).catch(({ code }) => code));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const socket = connect(server.address().port, '127.0.0.1');
const answers = socket.pipe(new PassThrough({ encoding: 'latin1' }))[Symbol.asyncIterator]();

/** All go over one connection, so each shows that the one before left it usable. */
async function post(name, body) {
  socket.write(`POST /${name} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${body.length}\r\n\r\n`);
  await new Promise((sent) => socket.write(body, sent));
  for (;;) {
    const [, status] = /HTTP\/1.1 (\d+)/.exec((await answers.next()).value) ?? [];
    if (status) return Number(status);
  }
}

const before = snapshot();
assert.equal(await post('new', changed), 400);
assert.equal(await post('new', whole.subarray(0, -276)), 400);
assert.equal(await post('copy', whole), 409);
assert.equal(await post('missing/new', whole), 500);
assert.deepEqual(snapshot(), before);
assert.equal(await post('uploaded', whole), 201);
assert.ok(fs.readFileSync('uploaded').equals(content));
assert.deepEqual(await Promise.all(uploads), [undefined, undefined, undefined, 'ENOENT', undefined]);
assert.deepEqual(
  fs.readdirSync('.').filter((name) => name.endsWith('.part')),
  [],
);
socket.destroy();
server.close();
console.log('passed');
