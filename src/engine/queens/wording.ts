/** Decimal digits are how the API sends a count, which can pass what a Number holds exactly. */
type Count = number | bigint | string;

/** 14772512 as "14,772,512", without the start-up cost of Intl. */
export function withCommas(count: Count): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 row", "2 rows". */
export function counted(count: Count, noun: string): string {
  return `${withCommas(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** "a, b and c", or "a, b or c". */
export function listed(items: string[], type: Intl.ListFormatType = "conjunction"): string {
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

const YEAR = 365 * 86_400;
const UNITS = [
  ["years", YEAR],
  ["days", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

/** Such as "0.25 s", "45 s" or "3 min". A larger unit takes over at two of itself. */
export function duration(seconds: number): string {
  if (seconds < 10) return `${Number(seconds.toPrecision(2))} s`;
  if (seconds > 100 * YEAR) return "more than a century";
  const [unit, length] = UNITS.find(([, length]) => seconds >= 2 * length) ?? ["s", 1];
  return `${Math.ceil(seconds / length)} ${unit}`;
}
