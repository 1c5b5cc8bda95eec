import scalar from '../../wasm/built/scalar.wasm';
import instantiateJavaScript from '../../wasm/built/scalar.wasm?as-javascript';
import simd from '../../wasm/built/simd.wasm';
import { instantiator } from './compile.ts';
import type { CoreExports } from './engine.ts';

/** WebAssembly with SIMD, WebAssembly without, or JavaScript generated from the same core. */
export type Backend = 'simd' | 'scalar' | 'javascript';

let chosen: [Backend, () => CoreExports] | undefined;

function choose(): [Backend, () => CoreExports] {
  for (const [name, module] of [
    ['simd', simd],
    ['scalar', scalar],
  ] as const) {
    const instantiate = instantiator(module);
    try {
      instantiate();
      return [name, instantiate];
    } catch {
      // Whatever the reason, the next one asks less of the engine.
    }
  }
  return ['javascript', instantiateJavaScript];
}

/**
 * Which core this engine runs. All give the same bytes, but `'javascript'` is far slower, and its
 * timing may depend on secrets in ways that WebAssembly's does not.
 */
export function backend(): Backend {
  chosen ??= choose();
  return chosen[0];
}

/** @internal */
export function instantiateBest(): CoreExports {
  chosen ??= choose();
  return chosen[1]();
}
