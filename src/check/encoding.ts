import { TextDecoder } from "node:util";
import { badInput } from "../queens/errors.js";

const SIGNATURE_LENGTH = 4;
const UTF8_MARK = "efbbbf";
/** Zip (and so .xlsx and .docx), gzip, PDF, PNG, JPEG, and the older Office files. */
const NOT_TEXT = /^(504b0304|1f8b|25504446|89504e47|ffd8ff|d0cf11e0)/;

/** Turns a file in UTF-8 or UTF-16, with or without a byte-order mark, into plain UTF-8. */
export class Transcoder {
  /** The first bytes, until there are enough of them to tell the encoding. */
  #opening: Buffer | null = Buffer.alloc(0);
  #decoder: TextDecoder | null = null;

  convert(bytes: Uint8Array, isLast: boolean): Uint8Array {
    if (this.#opening) {
      this.#opening = Buffer.concat([this.#opening, bytes]);
      if (this.#opening.length < SIGNATURE_LENGTH && !isLast) return new Uint8Array();
      bytes = this.#detect(this.#opening);
      this.#opening = null;
    }
    return this.#decoder ? Buffer.from(this.#decoder.decode(bytes, { stream: !isLast })) : bytes;
  }

  #detect(opening: Buffer): Buffer {
    const signature = opening.toString("hex", 0, SIGNATURE_LENGTH);
    if (NOT_TEXT.test(signature)) {
      throw badInput(
        "This is an archive, a document or an image, not text. Save the boards as plain text or CSV.",
        "text",
      );
    }
    if (/^(fffe|..00..00)/.test(signature)) this.#decoder = new TextDecoder("utf-16le");
    else if (/^(feff|00..00)/.test(signature)) this.#decoder = new TextDecoder("utf-16be");
    return opening.subarray(signature.startsWith(UTF8_MARK) ? UTF8_MARK.length / 2 : 0);
  }
}
