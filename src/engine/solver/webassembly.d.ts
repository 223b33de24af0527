/** Each kernel's bytes in base 64, by the name of its folder. The build writes it. */
declare module "#kernels" {
  const kernels: Record<string, string>;
  export default kernels;
}

// TypeScript declares WebAssembly only with the DOM, whose other globals a server must not see.
declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
  class Instance {
    constructor(module: Module);
    readonly exports: unknown;
  }
  interface Memory {
    readonly buffer: ArrayBuffer;
  }
  interface Global {
    readonly value: number;
  }
}
