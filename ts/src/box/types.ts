import type { Bytes, Destroyable, OwnedBytes } from '../types.ts';

/** Bytes, or a string to encode as UTF-8. At most 256 MiB. */
export type Message = Bytes | string;

export interface BoxOptions {
  /** What the message is for, such as `'orders'`. It is not sent, and both sides must give the same. */
  context?: Message | undefined;
}

export interface SealStreamOptions extends BoxOptions {
  /** How many bytes will be written. The stream then gives `sealedSize(size)` bytes, or fails with `INVALID_LENGTH`. */
  size?: number | undefined;
}

export interface BoxKeys {
  /** Give this to whoever should send you messages. */
  publicKey: string;
  /** Keep this private. It opens all that was ever sealed to the public key. */
  secretKey: string;
}

/** The type of a global class's instances. A project with neither the DOM's types nor Node's gets `any`. */
type InstanceOf<Name extends string> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }>
    ? Instance
    : // biome-ignore lint/suspicious/noExplicitAny: only `any` can be passed to the project's own stream types.
      any;

type AnyWritable = InstanceOf<'WritableStream'>;

/** `WritableStream<Bytes>`, spelt without that name, which the project may lack. */
type ByteWritable = unknown extends AnyWritable
  ? AnyWritable
  : Omit<AnyWritable, 'getWriter'> & {
      getWriter(): Omit<ReturnType<AnyWritable['getWriter']>, 'write'> & {
        write(chunk?: Bytes): Promise<void>;
      };
    };

/** A `TransformStream` of bytes. If anything goes wrong, both of its sides fail with a `SaberError`. */
export interface BoxStream {
  /** A `ReadableStream` of `Uint8Array`s. */
  readonly readable: InstanceOf<'TextEncoderStream'>['readable'];
  /** A `WritableStream` of `Uint8Array`s or `ArrayBuffer`s. A stream that seals copies each at once. */
  readonly writable: ByteWritable;
}

export interface SealedRequest {
  /** Send this. */
  sealed: OwnedBytes;
  /**
   * Opens a reply. Only you and the holder of the secret key can make one, so it proves its maker to you alone.
   * @throws {SaberError} `CANNOT_OPEN` if it was changed, or is for another request or context.
   */
  openReply(reply: Bytes, options?: BoxOptions): Promise<OwnedBytes>;
  /** Opens what `sealReplyStream` made. The reply is whole only once this stream has closed. */
  openReplyStream(options?: BoxOptions): BoxStream;
}

export interface ReceivedRequest {
  message: OwnedBytes;
  /** Seals a reply for whoever sent this request. Separate replies have no order: send a series as a stream. */
  sealReply(reply: Message, options?: BoxOptions): Promise<OwnedBytes>;
  /** Seals a reply of any size, piece by piece, so that it opens only whole and in order. */
  sealReplyStream(options?: BoxOptions): BoxStream;
}

export interface BoxPublicKey {
  readonly text: string;
  /** A short name for the key pair, to read aloud or to send as its id. It is no secret. */
  readonly fingerprint: string;
  /** Encrypts a message that only the secret key opens. It does not show who sent it. */
  seal(message: Message, options?: BoxOptions): Promise<OwnedBytes>;
  /** As `seal`, for data of any size. Without a `size`, no write waits for the next. */
  sealStream(options?: SealStreamOptions): BoxStream;
  /** As `seal`, and keeps what it takes to open a reply. */
  request(message: Message, options?: BoxOptions): Promise<SealedRequest>;
}

export interface BoxSecretKey extends Destroyable {
  /** As text. */
  readonly publicKey: string;
  /** The public key's fingerprint. It is no secret. */
  readonly fingerprint: string;
  /** @throws {SaberError} `CANNOT_OPEN` if it was changed, or is for another key or context. */
  open(sealed: Bytes, options?: BoxOptions): Promise<OwnedBytes>;
  /** Opens what `sealStream` made. The data is whole only once this stream has closed: discard it otherwise. */
  openStream(options?: BoxOptions): BoxStream;
  /** As `open`, and keeps what it takes to seal a reply. */
  receive(sealed: Bytes, options?: BoxOptions): Promise<ReceivedRequest>;
}

export interface Box {
  generateKeys(seed?: Bytes): Promise<BoxKeys>;
  importPublicKey(key: string | Bytes): Promise<BoxPublicKey>;
  importSecretKey(key: string | Bytes): Promise<BoxSecretKey>;
}
