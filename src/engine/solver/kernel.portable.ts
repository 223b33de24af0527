// What stands for kernel.ts in the portable build, which has no files to read.

/** Each kernel's bytes in base 64. The build fills it in. */
declare const KERNELS: Record<string, string>;

const modules = new Map<string, WebAssembly.Module>();

export function compileKernel(name: string): WebAssembly.Module {
  const module =
    modules.get(name) ??
    new WebAssembly.Module(Uint8Array.from(atob(KERNELS[name]), (byte) => byte.charCodeAt(0)));
  modules.set(name, module);
  return module;
}
