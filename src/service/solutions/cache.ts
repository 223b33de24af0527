import { LRUCache } from "lru-cache";

export interface EntryOptions {
  bytes: number;
  /** `forget` drops all the entries that have a tag. Whatever comes from a job has its id. */
  tags?: string[];
  ttl?: number;
  onRemove?: () => void;
}

type Key = string | object;

/** About what an entry takes besides its value's bytes. */
const OVERHEAD_BYTES = 512;

/** All that a process keeps of lists, within one bound. What was used longest ago goes first. */
export class Cache {
  readonly #entries: LRUCache<Key, EntryOptions & { value: unknown }>;
  readonly #byTag = new Map<string, Set<Key>>();

  constructor(readonly maxBytes: number) {
    this.#entries = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: ({ bytes }) => Math.ceil(bytes) + OVERHEAD_BYTES,
      dispose: ({ tags = [], onRemove }, key) => {
        for (const tag of tags) {
          const keys = this.#byTag.get(tag);
          if (keys?.delete(key) && keys.size === 0) this.#byTag.delete(tag);
        }
        onRemove?.();
      },
    });
  }

  get bytes(): number {
    return this.#entries.calculatedSize;
  }

  get<Value>(key: Key): Value | undefined {
    return this.#entries.get(key)?.value as Value | undefined;
  }

  /** False if the value alone is larger than the bound. */
  set(key: Key, value: unknown, options: EntryOptions): boolean {
    if (options.bytes + OVERHEAD_BYTES > this.maxBytes) return false;
    this.#entries.set(key, { ...options, value }, { ttl: options.ttl });
    for (const tag of options.tags ?? []) {
      this.#byTag.set(tag, (this.#byTag.get(tag) ?? new Set()).add(key));
    }
    return true;
  }

  delete(key: Key): boolean {
    return this.#entries.delete(key);
  }

  forget(tag: string): void {
    for (const key of this.#byTag.get(tag) ?? []) this.delete(key);
  }

  clear(): void {
    this.#entries.clear();
  }
}

/** What a result is of: a problem's key or the like, and the job whose boards it was made from. */
export interface Subject {
  key: string;
  jobId?: string;
}

/** The cache's results of one kind of costly work. Those who ask while it is under way share it. */
export class Results<Result> {
  constructor(
    private readonly cache: Cache,
    private readonly kind: string,
    private readonly bytesOf: (result: Result) => number = () => 0,
  ) {}

  /** Work under way is shared only within one `group`, but its result is there for all. */
  find(subject: Subject, group = ""): Promise<Result> | undefined {
    const key = this.#keyOf(subject);
    return this.cache.get(key) ?? this.cache.get(`${key} ${group}`);
  }

  get(subject: Subject, group: string, work: () => Promise<Result>): Promise<Result> {
    const found = this.find(subject, group);
    if (found) return found;
    const { cache } = this;
    const key = this.#keyOf(subject);
    const tags = subject.jobId ? [subject.jobId] : [];
    const promise = work();
    cache.set(`${key} ${group}`, promise, { bytes: 0, tags });
    // False if the job has been forgotten meanwhile.
    const end = (): boolean =>
      cache.get(`${key} ${group}`) === promise && cache.delete(`${key} ${group}`);
    promise.then(
      (result) => end() && cache.set(key, promise, { bytes: this.bytesOf(result), tags }),
      end,
    );
    return promise;
  }

  #keyOf({ key, jobId = "" }: Subject): string {
    return `${this.kind} ${jobId} ${key}`;
  }
}
