/** The portable build has only its caller's thread. */
export const threads = null;
