import { createEngine } from '../../ts/src/engine.ts';
import { createKem } from '../../ts/src/kem.ts';

/** The public API on a module of the test's choosing, and the exports of each instance that it made. */
export function kemOn(module, name, alter = (exports) => exports) {
  const instances = [];
  const engine = createEngine(() => {
    instances.push(new WebAssembly.Instance(module).exports);
    return alter(instances.at(-1));
  });
  return { kem: createKem(engine, name), instances };
}
