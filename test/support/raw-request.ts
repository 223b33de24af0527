import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";

const UPGRADE = {
  connection: "Upgrade",
  upgrade: "websocket",
  "sec-websocket-version": "13",
  "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

/** Opens a transport with headers that `fetch` would not send, such as Host. */
export async function knock(url, transport, headers) {
  const path = transport === "sse" ? "/graphql/stream" : "/graphql";
  const request = http.get(`${url}${path}?query={__typename}`, {
    agent: false,
    headers: { ...(transport === "ws" && UPGRADE), ...headers },
  });
  const [response, socket] = await Promise.race([
    once(request, "response"),
    once(request, "upgrade"),
  ]);
  socket?.destroy();
  const body = socket ? "" : await text(response);
  return {
    isIn: response.statusCode < 300,
    status: response.statusCode,
    headers: response.headers,
    body,
  };
}
