// Where the embedded database lives when nobody has said.

import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { readSettings } from "../../src/server/settings.js";
import { scratchFolders } from "../embedded/scratch.js";
import { startApi } from "../support/server.js";

const newFolder = scratchFolders();
const { QUEENSIDE_DATA_DIR: DEFAULT } = readSettings({}, {});

/** Starts a server in a folder of its own, asks for a job, and closes it. Gives the folder. */
async function folderAfter(start) {
  const program = `
    import { once } from "node:events";
    import { createServer } from "node:http";
    import { createQueenside, startServer } from "${new URL("../../dist/server/index.js", import.meta.url)}";
    const options = { threads: 1 };
    ${start}
    await fetch(url + "/graphql", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ query: "mutation { solve(input: { problem: { n: 4 } }) { job { id } } }" }),
    });
    await close();`;
  const cwd = newFolder();
  fs.writeFileSync(`${cwd}/app.mjs`, program);
  await promisify(execFile)(process.execPath, ["app.mjs"], {
    cwd,
    env: { ...process.env, TMPDIR: cwd },
  });
  return cwd;
}

test("createQueenside keeps its jobs where serve finds them", async () => {
  const folder = await folderAfter(`
    const { handler, close } = await createQueenside(options);
    const app = createServer(handler).listen(0, "127.0.0.1").unref();
    await once(app, "listening");
    const url = "http://127.0.0.1:" + app.address().port;`);
  const server = await startApi({ QUEENSIDE_DATA_DIR: `${folder}/${DEFAULT}` }, ["--no-worker"]);
  expect(await server.get("{ jobs { totalCount } }").finally(server.stop)).toEqual({
    totalCount: 1,
  });
});

test("startServer leaves nothing behind", async () => {
  const folder = await folderAfter("const { url, close } = await startServer(options);");
  expect(fs.readdirSync(folder)).toEqual(["app.mjs"]);
});

test("the image keeps it in a volume", () => {
  const dockerfile = fs.readFileSync("Dockerfile", "utf8");
  const [, workdir] = /^WORKDIR (.+)/m.exec(dockerfile);
  expect(dockerfile).toContain(`\nVOLUME ${path.posix.join(workdir, DEFAULT)}\n`);
});
