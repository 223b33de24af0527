/** The name that `typed` is most likely a slip for, if any is close. Case and `_` do not count. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const bare = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");
  const text = bare(typed);
  const most = Math.min(3, Math.floor(text.length / 2));
  return names
    .filter((name) => Math.abs(bare(name).length - text.length) <= most)
    .map((name) => ({ name, distance: editDistance(text, bare(name)) }))
    .filter(({ distance }) => distance <= most)
    .sort((a, b) => a.distance - b.distance)[0]?.name;
}

/** Levenshtein's: how many characters must be added, removed or replaced. */
function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, length) => length);
  for (let i = 0; i < from.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < to.length; j++) {
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + Number(from[i] !== to[j])));
    }
    above = row;
  }
  return above[to.length];
}
