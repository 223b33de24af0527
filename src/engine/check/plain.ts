// The quick ways to read a large answer, in which each board is written as the one before it.
// Each gives the columns, or null where the text is anything else.

const [ZERO, NINE, COMMA, SPACE] = [..."09, "].map((mark) => mark.charCodeAt(0));

/** For `size` numbers with commas or spaces between them. */
export function plainColumns(text: string, size: number): number[] | null {
  const columns = new Array<number>(size);
  let row = 0;
  for (let at = 0, column = -1; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : SPACE;
    if (code >= ZERO && code <= NINE) column = Math.max(0, 10 * column) + code - ZERO;
    else if ((code > SPACE && code !== COMMA) || column > size) return null;
    else if (column >= 0) {
      columns[row++] = column;
      column = -1;
    }
  }
  return row === size ? columns : null;
}

/** For `size` rows of "Q" and ".". A pattern checks their squares faster than a loop can. */
export function plainRows(size: number): (text: string) => number[] | null {
  // Written out, a row is matched faster than with a count.
  const pattern = RegExp(`^[\\s"']*(?:${"[Q.]".repeat(size)}(?:[\\s,"']+|$)){${size}}$`);
  return (text) => {
    if (!pattern.test(text)) return null;
    const columns = new Array<number>(size);
    let queen = -1;
    for (let row = 0, start = 0; row < size; row++, start += size) {
      // All that may stand between two rows comes before the squares in ASCII.
      while (text.charCodeAt(start) <= COMMA) start++;
      queen = text.indexOf("Q", queen + 1);
      if (queen < start || queen >= start + size) return null;
      columns[row] = queen - start;
    }
    return text.includes("Q", queen + 1) ? null : columns;
  };
}
