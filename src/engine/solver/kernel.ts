import { readFileSync } from "node:fs";

const modules = new Map<string, WebAssembly.Module>();

/** Compiles kernels/NAME once for each thread. It imports nothing; an instance owns its memory. */
export function compileKernel(name: string): WebAssembly.Module {
  const file = new URL(`../../../dist/assets/${name}.wasm`, import.meta.url);
  const module = modules.get(name) ?? new WebAssembly.Module(readFileSync(file));
  modules.set(name, module);
  return module;
}
