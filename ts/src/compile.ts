// Turns an embedded module into instances, or says why this engine cannot.
import type { CoreExports } from './engine.ts';
import { SaberError } from './errors.ts';

/** Hex, which gzips better than base64. In workerd, which compiles nothing, a ready module. */
export type EmbeddedModule = string | WebAssembly.Module;

const REMEDY = "import from 'saber-wasm/portable' instead";

interface HexDecoders {
  Uint8Array: { fromHex?(hex: string): Uint8Array<ArrayBuffer> };
  Buffer?: { from(text: string, encoding: 'hex'): Uint8Array<ArrayBuffer> };
}

// In a cold engine a loop takes longer than all the rest of a first exchange, so built-ins go first.
function fromHex(hex: string): Uint8Array<ArrayBuffer> {
  const builtIn = globalThis as HexDecoders;
  return (
    builtIn.Uint8Array.fromHex?.(hex) ??
    builtIn.Buffer?.from(hex, 'hex') ??
    new Uint8Array(hex.length / 2).map((_, index) => Number.parseInt(hex.slice(2 * index, 2 * index + 2), 16))
  );
}

function diagnose(embedded: EmbeddedModule, error: unknown): unknown {
  if (typeof WebAssembly === 'undefined') {
    return new SaberError('NO_WEBASSEMBLY', `This engine has no WebAssembly; ${REMEDY}`);
  }
  if (error instanceof RangeError || typeof embedded !== 'string') return error;
  if (!WebAssembly.validate(fromHex(embedded))) {
    return new SaberError('NO_SIMD', `This engine has no WebAssembly SIMD; ${REMEDY}`, error);
  }
  return new SaberError(
    'COMPILE_BLOCKED',
    `Compiling WebAssembly is blocked here. Add 'wasm-unsafe-eval' to script-src in the content security policy, or ${REMEDY}`,
    error,
  );
}

/** The result compiles the module at its first call, and only then. */
export function instantiator(embedded: EmbeddedModule): () => CoreExports {
  let module = embedded;
  return () => {
    try {
      if (typeof module === 'string') module = new WebAssembly.Module(fromHex(module));
      // WebKit applies a content security policy here, and the others a line earlier.
      return new WebAssembly.Instance(module).exports as unknown as CoreExports;
    } catch (error) {
      throw diagnose(embedded, error);
    }
  };
}
