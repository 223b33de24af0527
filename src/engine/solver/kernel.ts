import kernels from "#kernels";

const modules = new Map<string, WebAssembly.Module>();

/** Compiles kernels/NAME once for each thread. It imports nothing; an instance owns its memory. */
export function compileKernel(name: string): WebAssembly.Module {
  const module =
    modules.get(name) ??
    new WebAssembly.Module(Uint8Array.from(atob(kernels[name]), (byte) => byte.charCodeAt(0)));
  modules.set(name, module);
  return module;
}
