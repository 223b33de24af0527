/** A browser cannot be asked, and collects by itself while it is idle. */
export function collectGarbage(): void {}
