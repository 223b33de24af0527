// Sends requests from a thread of its own, so that the work of sending many does not count as the
// wait of a request that the main thread is timing.

import { once } from "node:events";
import http from "node:http";
import { Piscina } from "piscina";

/** Resolves to the reply's status, once all of it has come. */
export default async function post({ url, headers, body }) {
  const options = { method: "POST", headers: { "content-type": "application/json", ...headers } };
  const [response] = await once(http.request(url, options).end(body), "response");
  await once(response.resume(), "end");
  return response.statusCode;
}

export function startSender() {
  const thread = new Piscina({
    filename: import.meta.url,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: 10_000,
    atomics: "disabled",
  });
  return { post: (request) => thread.run(request), stop: () => thread.destroy() };
}
