import fs from "node:fs";

/** A file itself, or every file below a folder, in a stable order. */
export function filesBelow(path) {
  if (!fs.statSync(path).isDirectory()) return [path];
  return fs
    .readdirSync(path)
    .sort()
    .flatMap((name) => filesBelow(`${path}/${name}`));
}
