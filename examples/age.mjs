// Encrypts a stream to several of the box's public keys at once, in age's format (age-encryption.org/v1).
// For one recipient, the box's own `sealStream` is simpler and faster. Needs `npm install age-encryption hpke`.
//
// age streams a file under a random file key, and its header holds that key once for each recipient.
// The file is as weak as its weakest recipient: add an `age1…` (X25519) one, and it is not post-quantum.
import { Decrypter, Encrypter, Stanza } from 'age-encryption';
import { AEAD_AES_256_GCM, CipherSuite, concat, encode, KDF_HKDF_SHA256 } from 'hpke';
import { keyBytes } from 'saber-wasm/box';
import { hpkeKem } from 'saber-wasm/hpke';
import { saberX25519 } from 'saber-wasm/hybrid';

// Stored files need this name and this suite. Other age programs do not know them.
const TYPE = 'saber-x25519';
const suite = new CipherSuite(hpkeKem(saberX25519, { id: 0xff03 }), KDF_HKDF_SHA256, AEAD_AES_256_GCM);
const options = { info: encode(TYPE) };
const WRAPPED = 32; // a file key of 16 bytes, and a tag

/**
 * age takes much other input for an empty file, without an error. This lets only bytes reach it.
 * @param {ReadableStream<Uint8Array>} stream
 * @returns {ReadableStream<Uint8Array>}
 */
function onlyBytes(stream) {
  if (!(stream instanceof ReadableStream)) {
    throw new TypeError('Pass a ReadableStream, such as file.stream() or Readable.toWeb(nodeStream)');
  }
  const checker = new TransformStream({
    transform(chunk, output) {
      if (!(chunk instanceof Uint8Array)) throw new TypeError('Each chunk must be a Uint8Array');
      output.enqueue(chunk);
    },
  });
  return stream.pipeThrough(checker);
}

/**
 * Imports a key that is given as the box's text, or as the hybrid's raw bytes.
 * @template Key
 * @param {string | Uint8Array} key
 * @param {(bytes: Uint8Array) => Promise<Key>} deserialize
 * @returns {Promise<Key>}
 */
async function importKey(key, deserialize) {
  if (typeof key !== 'string') return deserialize(key);
  const bytes = keyBytes(key);
  return deserialize(bytes).finally(() => bytes.fill(0));
}

/**
 * @param {ReadableStream<Uint8Array>} stream
 * @param {(string | Uint8Array)[]} publicKeys
 * @returns {Promise<ReadableStream<Uint8Array>>}
 */
export async function encrypt(stream, publicKeys) {
  const encrypter = new Encrypter();
  const recipients = await Promise.all(
    [...publicKeys].map((key) => importKey(key, (bytes) => suite.DeserializePublicKey(bytes))),
  );
  if (recipients.length === 0) throw new Error('Nobody could open a file with no recipient');
  for (const recipient of recipients) {
    encrypter.addRecipient({
      async wrapFileKey(fileKey) {
        const { encapsulatedSecret, ciphertext } = await suite.Seal(recipient, fileKey, options);
        return [new Stanza([TYPE], concat(encapsulatedSecret, ciphertext))];
      },
    });
  }
  return encrypter.encrypt(onlyBytes(stream));
}

/**
 * A file that was changed or cut short fails at that place: discard the output unless the stream ends well.
 * @param {ReadableStream<Uint8Array>} stream
 * @param {string | Uint8Array} secretKey
 * @returns {Promise<ReadableStream<Uint8Array>>}
 */
export async function decrypt(stream, secretKey) {
  const privateKey = await importKey(secretKey, (bytes) => suite.DeserializePrivateKey(bytes));
  const decrypter = new Decrypter();
  decrypter.addIdentity({
    async unwrapFileKey(stanzas) {
      for (const { args, body } of stanzas) {
        if (args[0] !== TYPE || body.length !== suite.KEM.Nenc + WRAPPED) continue;
        const opening = suite.Open(privateKey, body.subarray(0, -WRAPPED), body.subarray(-WRAPPED), options);
        const fileKey = await opening.catch(() => null); // it is another recipient's
        if (fileKey) return fileKey;
      }
      return null;
    },
  });
  return decrypter.decrypt(onlyBytes(stream));
}
