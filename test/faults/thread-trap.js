// Preloaded with --import. A solver thread that has a shard's result in hand takes its orders, once,
// from the file at THREAD_TRAP: "block" until the test removes the file, "die", or both.

import fs from "node:fs";
import { isMainThread, MessagePort } from "node:worker_threads";

const orders = process.env.THREAD_TRAP;
const taken = `${orders}.taken`;

function obey() {
  try {
    fs.renameSync(orders, taken);
  } catch {
    return;
  }
  const text = fs.readFileSync(taken, "utf8");
  const cell = new Int32Array(new SharedArrayBuffer(4));
  while (text.includes("block") && fs.existsSync(taken)) Atomics.wait(cell, 0, 0, 20);
  if (text.includes("die")) process.exit(1);
}

if (!isMainThread) {
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.result?.value?.result?.chunks) obey();
    return postMessage.call(this, message, ...rest);
  };
}
