/** The wait that a Retry-After header asks for, in seconds or by a date. 0 if it asks for none. */
export function retryAfterMs(header?: string | null): number {
  if (!header) return 0;
  return /^\d+$/.test(header) ? 1000 * Number(header) : Date.parse(header) - Date.now() || 0;
}
