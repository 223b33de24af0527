// The library as one file that needs nothing of Node, for browsers and for queenside-solver. In it,
// NAME.portable.js stands for NAME.js. Runs after the server and kernels steps.

import fs from "node:fs";
import path from "node:path";
import * as kernels from "./kernels.js";
import * as server from "./server.js";

export const inputs = [...server.inputs, ...kernels.inputs];
export const outputs = ["dist/assets/portable.js"];

const portableModules = {
  name: "portable-modules",
  enforce: "pre",
  resolveId(source, importer) {
    if (!importer || source === "#kernels") return null;
    if (!source.startsWith("."))
      this.error(`The portable build cannot have ${source}, which ${importer} imports.`);
    const file = path.resolve(importer, "..", source.replace(/\.js$/, ".portable.js"));
    return fs.existsSync(file) ? file : null;
  },
  // What Node loads late is imported at once, so that an app's bundler can drop what goes unused.
  transform(code) {
    let imports = "";
    const eager = code.replace(/await import\((".*?")\)/g, (_, source, at) => {
      imports += `import * as module${at} from ${source};`;
      return `module${at}`;
    });
    return imports + eager;
  },
};

export async function run() {
  const { build } = await import("vite");
  await build({
    configFile: false,
    logLevel: "warn",
    plugins: [portableModules],
    // Only a pool of threads reads a module's address, and a bundler warns where it has none.
    define: { "import.meta.url": '""' },
    build: {
      outDir: "dist/assets",
      emptyOutDir: false,
      minify: false,
      lib: { entry: "dist/index.js", formats: ["es"], fileName: "portable" },
    },
  });
}
