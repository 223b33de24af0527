// Compiles each folder of src/engine/solver/kernels from AssemblyScript to WebAssembly, and embeds
// them all in one module, so that no build has a file to find when it runs. The compiler is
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
const names = fs.readdirSync(FOLDER).filter((name) => fs.existsSync(sourceOf(name)));

export const inputs = [FOLDER];
export const outputs = ["dist/assets/kernels.js"];

export async function run() {
  const { main: compile } = await import("assemblyscript/asc");
  const kernels = {};
  for (const name of names) {
    const writeFile = (_, bytes) => void (kernels[name] = Buffer.from(bytes).toString("base64"));
    const args = [sourceOf(name), "-o", `${name}.wasm`, ...OPTIONS];
    const { error, stderr } = await compile(args, { writeFile });
    if (error) throw new Error(`The ${name} kernel does not compile.\n${stderr.toString()}`);
  }
  fs.mkdirSync("dist/assets", { recursive: true });
  fs.writeFileSync(outputs[0], `export default ${JSON.stringify(kernels, null, 2)};\n`);
}
