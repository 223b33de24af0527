/** The values of `Chunk.encoding`. Chunks outlive releases, so a changed format gets a new number. */
export const SAFE_INDEX = 1;
export const SHARED_PREFIX = 2;
export const PREFIX_COUNTS = 3;
