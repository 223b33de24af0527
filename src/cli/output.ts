const BATCH_LENGTH = 64 * 1024;

/** Writes to standard output, and waits while its reader is behind. */
export async function print(data: string | Uint8Array): Promise<void> {
  if (process.stdout.write(data)) return;
  await new Promise((resolve) => process.stdout.once("drain", resolve));
}

/** Prints many small pieces in few writes. */
export async function printAll(pieces: Iterable<string>): Promise<void> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    await print(batch);
    batch = "";
  }
  await print(batch);
}

const COLOURS = { red: 31, green: 32, yellow: 33 };

/** The text in colour if it is bound for a terminal, and NO_COLOR is not set. */
export function paint(
  stream: NodeJS.WriteStream,
  colour: keyof typeof COLOURS,
  text: string,
): string {
  const hasColour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return hasColour ? `\x1b[${COLOURS[colour]}m${text}\x1b[39m` : text;
}
