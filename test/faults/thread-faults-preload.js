// Preloaded with --import. A solver thread that is about to return a shard's result reads a fault,
// once, from the file at THREAD_FAULT_FILE: "block" until the file is gone, "die", or both.

import fs from "node:fs";
import { isMainThread, MessagePort } from "node:worker_threads";

const file = process.env.THREAD_FAULT_FILE;
const taken = `${file}.taken`;

function applyFault() {
  try {
    fs.renameSync(file, taken);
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
    if (message?.result?.value?.result?.chunks) applyFault();
    return postMessage.call(this, message, ...rest);
  };
}
