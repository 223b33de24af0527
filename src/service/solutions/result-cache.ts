import { LRUCache } from "lru-cache";

/** The results of costly work, bounded in bytes. Those who ask while it is under way share it. */
export class ResultCache<Result> {
  readonly #done: LRUCache<string, { result: Result }>;
  readonly #underWay = new Map<string, Promise<Result>>();

  constructor(maxBytes: number, bytesOf: (result: Result) => number) {
    const sizeCalculation = ({ result }: { result: Result }): number => 256 + bytesOf(result);
    this.#done = new LRUCache({ maxSize: maxBytes, sizeCalculation });
  }

  /** Work under way is shared only within one `group`, but its result is there for all. */
  find(key: string, group = ""): Promise<Result> | undefined {
    const done = this.#done.get(key);
    return done ? Promise.resolve(done.result) : this.#underWay.get(`${key} ${group}`);
  }

  get(key: string, group: string, work: () => Promise<Result>): Promise<Result> {
    const found = this.find(key, group);
    if (found) return found;
    const id = `${key} ${group}`;
    const promise = work();
    this.#underWay.set(id, promise);
    // False if the key has been forgotten meanwhile.
    const end = (): boolean => this.#underWay.get(id) === promise && this.#underWay.delete(id);
    promise.then((result) => end() && this.#done.set(key, { result }), end);
    return promise;
  }

  /** Drops each result whose key starts with this, and any that is still to come. */
  forget(prefix: string): void {
    for (const map of [this.#done, this.#underWay]) {
      for (const key of [...map.keys()]) if (key.startsWith(prefix)) map.delete(key);
    }
  }
}
