/**
 * A directory lock that ends with the process, however it dies: the holder listens on a socket,
 * and a socket that refuses connections belongs to a process that is gone.
 */
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

type Unlock = () => void;

/** macOS allows 103 bytes and Linux 107. Node may cut a longer path short without an error. */
const MAX_SOCKET_PATH = 103;
const ATTEMPTS = 8;

const randomName = () => randomBytes(6).toString("hex");

async function listen(address: string): Promise<net.Server> {
  const server = net.createServer((socket) => socket.destroy()).listen(address);
  await once(server, "listening");
  return server.unref();
}

async function isAlive(address: string): Promise<boolean> {
  const socket = net.connect(address);
  try {
    await once(socket, "connect");
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code !== "ECONNREFUSED" && code !== "ENOENT";
  } finally {
    socket.destroy();
  }
}

/** A named pipe has one owner and vanishes with it. */
async function tryPipe(directory: string): Promise<Unlock | undefined> {
  const key = createHash("sha256").update(fs.realpathSync.native(directory).toLowerCase());
  try {
    const server = await listen(`\\\\.\\pipe\\queenside-${key.digest("hex")}`);
    return () => void server.close();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return undefined;
    throw error;
  }
}

/**
 * Publishes a socket under a name of its own, then looks for others. Of two contenders, at least
 * one sees the other. Names are never reused, so removing a dead one cannot remove a live one.
 */
async function trySocket(directory: string): Promise<Unlock | undefined> {
  const folder = path.join(directory, "lock");
  fs.mkdirSync(folder, { recursive: true });
  const name = `${randomName()}.sock`;
  const fits = (parent: string) => Buffer.byteLength(path.join(parent, name)) <= MAX_SOCKET_PATH;

  const short = fits(folder) ? folder : path.join(os.tmpdir(), `lock-${randomName()}`);
  if (!fits(short)) throw new Error("its path is too long to lock; set TMPDIR to a shorter one");
  if (short !== folder) fs.symlinkSync(folder, short);

  try {
    // Renamed only once it listens, so that nobody takes it for dead.
    const draft = path.join(short, `${randomName()}.new`);
    const server = await listen(draft);
    fs.renameSync(draft, path.join(folder, name));
    const unlock = () => {
      fs.rmSync(path.join(folder, name), { force: true });
      server.close();
    };
    for (const other of fs.readdirSync(folder)) {
      if (other === name || !other.endsWith(".sock")) continue;
      if (await isAlive(path.join(short, other))) {
        unlock();
        return undefined;
      }
      fs.rmSync(path.join(folder, other), { force: true });
    }
    return unlock;
  } finally {
    if (short !== folder) fs.unlinkSync(short);
  }
}

/** Locks an absolute directory and returns the function that releases it. */
export async function lockDirectory(directory: string): Promise<Unlock> {
  const tryLock = process.platform === "win32" ? tryPipe : trySocket;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const unlock = await tryLock(directory);
    if (unlock) return unlock;
    // Contenders that start together can all give way; a random pause separates them.
    await sleep(Math.random() * 50);
  }
  throw new Error("it is in use by another process");
}
