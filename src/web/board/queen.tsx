import type { CSSProperties, ReactNode } from "react";

const PEARLS = [
  [14, 30],
  [31, 20],
  [50, 16],
  [69, 20],
  [86, 30],
];

export function Queen({ style }: { style?: CSSProperties }): ReactNode {
  return (
    <svg className="queen" viewBox="-5 -5 110 110" style={style} aria-hidden>
      <path d="M27 68 14 32l18 19-1-29 12 26 7-30 7 30 12-26-1 29 18-19-13 36q-3 4 0 9 5 4 4 8-27 7-54 0-1-4 4-8 3-5 0-9z" />
      {PEARLS.map(([x, y]) => (
        <circle key={x} cx={x} cy={y} r="5.5" />
      ))}
      <path className="bands" d="M31 68q19-5 38 0M31 77q19-4 38 0" />
    </svg>
  );
}
