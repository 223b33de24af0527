const PAGE_BYTES = 1 << 16;

/**
 * Memory that is never freed. The heap grows by a sixteenth: left to itself it would double, and in
 * smaller steps it would be slow, since each makes the host collect garbage.
 */
export function allocate(bytes: usize): usize {
  const pages = i32((heap.alloc(0) + bytes) / PAGE_BYTES) + 2;
  if (pages > memory.size()) memory.grow(max(pages - memory.size(), memory.size() / 16));
  return heap.alloc(bytes);
}

/** Working memory that is reused. It grows only when it is asked for more than ever before. */
export class Scratch {
  start: usize = 0;
  private capacity: usize = 0;

  /** Makes room for `bytes`, keeping the contents, and returns the (possibly new) start. */
  reserve(bytes: usize): usize {
    if (bytes > this.capacity) this.grow(2 * bytes);
    return this.start;
  }

  private grow(capacity: usize): void {
    const start = allocate(capacity);
    memory.copy(start, this.start, this.capacity);
    this.start = start;
    this.capacity = capacity;
  }
}
