import { once } from "node:events";
import net from "node:net";
import { startApi } from "./server.js";

/**
 * Stops a server of `useServer` and starts it again on the same port, with its worker. In between,
 * `attempts` connections fail, since the first failure is where a client tends to give up.
 */
export async function restart(server, { settings, attempts = 0, whileDown } = {}) {
  const { port } = new URL(server.url);
  await server.stop();
  const standIn = net.createServer((socket) => socket.destroy());
  await once(standIn.listen(Number(port), "127.0.0.1"), "listening");
  whileDown?.();
  for (let left = attempts; left > 0; left--) await once(standIn, "connection");
  await once(standIn.close(), "close");

  const { dispose } = server;
  const next = await startApi({ ...server.env, ...settings }, ["--port", port]);
  Object.assign(server, next, { dispose: () => next.stop().then(dispose) });
}
