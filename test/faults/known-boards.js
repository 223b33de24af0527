// Lists whose CSV export has a known SHA-256. A plain search in another language gave each hash.

import { createHash } from "node:crypto";

const known = (problem, sha256) => ({ problem, sha256 });

export const N12 = known(
  { n: 12 },
  "795818f21ff4756e0e9f2408370635c00214609f991b43b5e51a1688ae126126",
);
export const N13 = known(
  { n: 13 },
  "e1369632b0bdcf48f52b454cbc8301f1d9433f025e4f6df536ad125ec08a147b",
);
export const N14 = known(
  { n: 14 },
  "a2e73376584a075bc2f11435198ddee0c2bfa3133e5fc84a87113e02b6e9a33a",
);
export const N15 = known(
  { n: 15 },
  "915a3ad8e28c2dbef91d7680bd334c641f8c618ce09d807f84e3cb841fcd139b",
);
export const N15_FUNDAMENTAL = known(
  { n: 15, fundamental: true },
  "b11b2d8669f48cc96bf5a8468a3cbb28be03cea7a5696f4fcdc94a1c06fa6b74",
);
export const N16 = known(
  { n: 16 },
  "888f3ee709095cbf794e562df17d701936173049d9c6a1361439d3158a86139d",
);

export async function hashOfExport(apiUrl, jobId) {
  const response = await fetch(`${apiUrl}/export/${jobId}.csv`);
  if (!response.ok) throw new Error(await response.text());
  const hash = createHash("sha256");
  for await (const bytes of response.body) hash.update(bytes);
  return hash.digest("hex");
}
