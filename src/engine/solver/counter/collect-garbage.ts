import v8 from "node:v8";
import vm from "node:vm";

/** Only a collection frees a kernel's memory, and a thread that counts or idles causes none. */
export function collectGarbage(): void {
  v8.setFlagsFromString("--expose-gc");
  // The first leaves the freeing to another thread, and the second waits for it.
  vm.runInNewContext("gc(); gc();");
}
