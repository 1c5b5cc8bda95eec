// A global set-up. Otherwise one test file could find a tool that another has only half installed.
import { nodeOfVersion } from '../../tools/programs.ts';
import { findEmscripten } from '../../wasm/emscripten.ts';

export default function installTools() {
  findEmscripten();
  for (const major of [20, 24, 26]) nodeOfVersion(major);
}
