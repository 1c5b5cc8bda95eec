/** From a buffer, since not every static host gives .wasm the type that streaming needs. */
export async function loadLab(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await fetch(new URL('lab.wasm', import.meta.url))).arrayBuffer());
}
