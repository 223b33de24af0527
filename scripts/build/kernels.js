// Compiles each folder of src/engine/solver/kernels from AssemblyScript to WebAssembly. The compiler is
// also their type checker. To force inlining, kernels write `inline.always(call())`: a decorator on
// a function is not TypeScript, and would shut out ESLint and Prettier.

import fs from "node:fs";

const FOLDER = "src/engine/solver/kernels";
const OPTIONS = [
  ["--optimizeLevel", "3"],
  ["--shrinkLevel", "0"],
  ["--enable", "simd"],
  ["--runtime", "stub"],
  ["--uncheckedBehavior", "always"],
  // A failed assertion traps, so a kernel imports nothing.
  ["--use", "abort="],
].flat();

const sourceOf = (name) => `${FOLDER}/${name}/index.ts`;
const targetOf = (name) => `dist/assets/${name}.wasm`;
const names = fs.readdirSync(FOLDER).filter((name) => fs.existsSync(sourceOf(name)));

export const inputs = [FOLDER];
export const outputs = names.map(targetOf);

export async function run() {
  const { main: compile } = await import("assemblyscript/asc");
  for (const name of names) {
    const { error, stderr } = await compile([sourceOf(name), "-o", targetOf(name), ...OPTIONS]);
    if (error) throw new Error(`The ${name} kernel does not compile.\n${stderr.toString()}`);
  }
}
