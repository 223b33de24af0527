import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** A folder of src may import from the folders that follow it. */
const LAYERS = ["cli", "server", "api", "service", "engine"];

/** Packages that only some folders may import. */
const OWNERS = {
  "@apollo/server|type-graphql|express": ["api"],
  "@prisma/.*|pg": ["service/store", "service/queue", "service/embedded"],
  bullmq: ["service/queue"],
  ioredis: ["service/queue", "service/callers"],
  "@electric-sql/pglite": ["service/embedded"],
  piscina: ["service/threads"],
};

/** What each folder may not import, as patterns of its path. A later entry wins. */
const FORBIDDEN = {
  ...Object.fromEntries(LAYERS.map((folder, at) => [folder, ["web", ...LAYERS.slice(0, at)]])),
  web: [...LAYERS.slice(0, -1), "engine/(?!queens)\\w+"],
  // On Node, the library borrows the service's pool of threads.
  "engine/local": ["web", ...LAYERS.slice(0, -2), "service/(?!threads)\\w+"],
  "engine/queens": ["\\w+"],
};

function layerRule(folder) {
  const layer = folder.split("/")[0];
  const patterns = Object.entries(OWNERS)
    .filter(([, owners]) => !owners.includes(folder))
    .map(([packages, owners]) => ({
      regex: `^(${packages})(/|$)`,
      message: `Only src/${owners.join(", src/")} may import this.`,
    }));
  patterns.push({
    regex: `^(\\.\\./)+(${(FORBIDDEN[folder] ?? FORBIDDEN[layer]).join("|")})/`,
    message: `src/${folder} may not import from that layer.`,
  });
  const environment = { object: "process", property: "env", message: "Only src/cli reads this." };
  const nodeOnly = ["Buffer", "process", "setImmediate"].map((name) => ({
    name,
    message: "The engine also runs in a browser.",
  }));
  return {
    files: [`src/${folder}/**/*.{ts,tsx}`],
    rules: {
      "no-restricted-imports": ["error", { patterns }],
      "no-restricted-properties": layer === "cli" ? "off" : ["error", environment],
      "no-restricted-globals": layer === "engine" ? ["error", ...nodeOnly] : "off",
    },
  };
}

export default defineConfig(
  globalIgnores(["dist", ".build", ".queenside", "src/**/generated"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.{ts,tsx}"],
    ignores: ["src/engine/solver/kernels/**"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts", ".tsx"],
      "import-x/resolver-next": [
        createNodeResolver({ extensionAlias: { ".js": [".ts", ".tsx"] } }),
      ],
    },
    rules: {
      "import-x/no-cycle": ["error", { ignoreExternal: true, includeTypes: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
    },
  },
  [...Object.keys(FORBIDDEN), ...Object.values(OWNERS).flat()].map(layerRule),
);
