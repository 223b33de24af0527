import { execSync } from "node:child_process";
import fs from "node:fs";

const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {});

export function installIfNeeded() {
  const { packages } = readJson("package-lock.json");
  const { dependencies, devDependencies } = packages[""];
  const isInstalled = Object.keys({ ...dependencies, ...devDependencies })
    .map((name) => `node_modules/${name}`)
    .every((folder) => readJson(`${folder}/package.json`).version === packages[folder].version);
  if (isInstalled) return;

  console.error("Installing dependencies");
  // No install script is needed, and Prisma's would download an engine. The location flags undo
  // what `npm install --global` from git passes down. Some build tools warn at length that they
  // would like a later Node, though what is used of them runs on 20.
  execSync(
    "npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error " +
      "--global=false --location=project --prefix .",
    { stdio: ["ignore", 2, 2] },
  );
}
