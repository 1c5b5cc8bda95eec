// Chooses the portable entry's core.
import scalar from '../../wasm/built/scalar.wasm';
import instantiateJavaScript from '../../wasm/built/scalar.wasm?as-javascript';
import simd from '../../wasm/built/simd.wasm';
import { instantiator } from './compile.ts';
import { createEngine, type Engine } from './engine.ts';
import { asSaberError } from './errors.ts';

/** WebAssembly with SIMD, WebAssembly without, or JavaScript generated from the same core. */
export type Backend = 'simd' | 'scalar' | 'javascript';

interface Choice {
  name: Backend;
  engine: Engine;
}

const JAVASCRIPT: Choice = {
  name: 'javascript',
  engine: /* @__PURE__ */ createEngine(instantiateJavaScript),
};

/** The best core that this engine allows. */
function choose(): Choice {
  for (const [name, module] of [
    ['simd', simd],
    ['scalar', scalar],
  ] as const) {
    const instantiate = instantiator(module);
    try {
      return { name, engine: createEngine(instantiate, instantiate()) };
    } catch (error) {
      // A shortage of memory or stack is no reason to run the core whose timing may leak.
      const failure = asSaberError(error);
      if (failure.code === 'INTERRUPTED') throw failure;
    }
  }
  return JAVASCRIPT;
}

let chosen: Choice | undefined;

function current(): Choice {
  // Asked each time, as `node --build-snapshot` has no WebAssembly, and the process that it restores does.
  if (typeof WebAssembly !== 'undefined') chosen ??= choose();
  return chosen ?? JAVASCRIPT;
}

/**
 * Which core this engine runs. All give the same bytes, but `'javascript'` is far slower, and its
 * timing may depend on secrets in ways that WebAssembly's does not.
 * @throws {SaberError} `INTERRUPTED` if there is too little memory or stack to start WebAssembly.
 */
export function backend(): Backend {
  return current().name;
}

/** @internal */
export const engine: Engine = (...call) => current().engine(...call);
