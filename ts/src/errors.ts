/** Why a call failed. Codes are stable; messages may be reworded, and new codes may be added. */
export type SaberErrorCode =
  /** An argument is not of a type that the call takes, or cannot be read. */
  | 'INVALID_TYPE'
  /** Bytes have the wrong length for this KEM, a message is too long, or a stream misses its `size`. */
  | 'INVALID_LENGTH'
  /** A batch's size is not a whole number from 0 to 100,000. */
  | 'INVALID_COUNT'
  /** A batch's two lists differ in length. */
  | 'UNEQUAL_LISTS'
  /** A secret key contradicts itself. */
  | 'CORRUPT_KEY'
  /** A prepared secret key was used after `destroy()`. */
  | 'DESTROYED_KEY'
  /** The hybrid's public key or ciphertext ends in a point that gives an all-zero X25519 secret. */
  | 'LOW_ORDER_POINT'
  /** A PEM or DER file does not hold the Saber key that was asked for. */
  | 'INVALID_KEY_FILE'
  /** A box key's text is damaged, or is not the kind of key that was asked for. */
  | 'INVALID_KEY_TEXT'
  /** A sealed message, reply or stream was changed or cut short, or is for another key, context or request. */
  | 'CANNOT_OPEN'
  /** The engine has no WebAssembly. */
  | 'NO_WEBASSEMBLY'
  /** The engine has WebAssembly, but not its SIMD instructions. */
  | 'NO_SIMD'
  /** A content security policy, or the runtime, forbids compiling WebAssembly. */
  | 'COMPILE_BLOCKED'
  /** `crypto.getRandomValues` is missing or failed. */
  | 'NO_RANDOMNESS'
  /** The platform has no X25519 for the hybrid and the box, or forbids it. */
  | 'NO_X25519'
  /** The call was cut short, as by an exhausted stack or heap. See `cause`. Or the runtime is too old for the box. */
  | 'INTERRUPTED';

/** Every error that this package throws. No message holds key material. */
export class SaberError extends Error {
  override readonly name = 'SaberError';
  readonly code: SaberErrorCode;
  /** The error behind this one, if there was one. */
  declare readonly cause?: unknown;

  constructor(code: SaberErrorCode, message: string, cause?: unknown) {
    super(message);
    this.code = code;
    if (cause !== undefined) this.cause = cause;
  }
}

/** Anything that is not already a SaberError becomes `INTERRUPTED`. */
export function asSaberError(error: unknown): SaberError {
  if (error instanceof SaberError) return error;
  return new SaberError('INTERRUPTED', `The call was cut short: ${String(error)}`, error);
}

/** An asynchronous public method, whose every failure is a rejection with a SaberError. */
export function method<A extends unknown[], T>(run: (...args: A) => Promise<T>): (...args: A) => Promise<T> {
  return async (...args) => {
    try {
      return await run(...args);
    } catch (error) {
      throw asSaberError(error);
    }
  };
}

/** Reads from an argument whose getters or proxy traps may throw anything. */
export function reading<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof SaberError) throw error;
    throw new SaberError('INVALID_TYPE', `${name} could not be read`, error);
  }
}

export function destroyedKey(): never {
  throw new SaberError('DESTROYED_KEY', 'This prepared secret key was destroyed');
}
