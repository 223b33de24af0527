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
