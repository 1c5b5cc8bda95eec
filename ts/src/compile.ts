// Turns an embedded module into instances, or says why this engine cannot.
import type { CoreExports } from './engine.ts';
import { SaberError, type SaberErrorCode } from './errors.ts';

/**
 * Text with four bits in each character, which gzips better than base64. In a runtime that compiles no bytes, a ready
 * module.
 */
export type EmbeddedModule = string | WebAssembly.Module;

// The bits are the low ones of the character's code. In a cold engine, hex digits take up to half as long again.
function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length / 2);
  for (let at = 0, filled = 0; at < text.length; )
    bytes[filled++] = (text.charCodeAt(at++) << 4) | (text.charCodeAt(at++) & 15);
  return bytes;
}

/** Ends the message for an engine that lacks something. Every entry point shares this core, so it must be true for all of them. */
const FALLBACK =
  "The sets of 'saber-wasm/portable' work here, also as a key file's options.sets; the hybrid and the box have no fallback";

/** Engines differ in the class of each error, and use one class for several, so this reads the words. */
function diagnose(embedded: EmbeddedModule, error: unknown): unknown {
  const failure = (code: SaberErrorCode, cause: string): SaberError =>
    new SaberError(code, `${cause}. ${FALLBACK}`, error);
  const blocked = (how: string): SaberError =>
    failure('COMPILE_BLOCKED', `Compiling WebAssembly is blocked ${how}`);
  const says = (words: RegExp): boolean => words.test(String(error));

  if (typeof WebAssembly === 'undefined') return failure('NO_WEBASSEMBLY', 'This engine has no WebAssembly');
  // Before version 115, Chrome's main thread compiles no more than 4 KB synchronously.
  if (says(/main thread/)) return blocked('on the main thread. Use a worker');
  // V8 reserves 10 GB of addresses for each instance, unless that flag makes it check bounds instead.
  if (says(/out of memory|allocation failed/i)) {
    const remedy = 'Under ulimit -v, run Node with --disable-wasm-trap-handler';
    return new SaberError('INTERRUPTED', `There is no memory for WebAssembly. ${remedy}`, error);
  }
  // An exhausted stack is the caller's doing, and says nothing about the engine.
  if (says(/^(Range|Internal)Error/) || typeof embedded !== 'string') return error;
  if (!WebAssembly.validate(decode(embedded)))
    return failure('NO_SIMD', 'This engine has no WebAssembly SIMD');
  return says(/disallowed by embedder/)
    ? blocked("by the runtime. Bundle with the export condition 'workerd', or 'edge-light' for Vercel")
    : blocked("by the content security policy. Add 'wasm-unsafe-eval' to its script-src");
}

/** The result compiles the module at its first call, and only then. */
export function instantiator(embedded: EmbeddedModule): () => CoreExports {
  let module = embedded;
  return () => {
    try {
      if (typeof module === 'string') module = new WebAssembly.Module(decode(module));
      // WebKit applies a content security policy here, and the others a line earlier.
      return new WebAssembly.Instance(module).exports as unknown as CoreExports;
    } catch (error) {
      throw diagnose(embedded, error);
    }
  };
}
