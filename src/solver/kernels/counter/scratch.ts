// Working memory that is reused from unit to unit. It grows, by doubling, only when a unit needs
// more than any before it.

export class Scratch {
  start: usize = heap.alloc(16);
  private capacity: usize = 16;

  /** Makes room for `bytes`, keeping the contents, and returns the (possibly new) start. */
  reserve(bytes: usize): usize {
    if (bytes > this.capacity) {
      this.capacity = 2 * bytes;
      this.start = heap.realloc(this.start, this.capacity);
    }
    return this.start;
  }
}
