import { setTimeout as sleep } from "node:timers/promises";
import { hashOfExport } from "../known-boards.js";

/** Solves one problem, checks its boards and deletes it, over and over. It asks once for each job. */
export class User {
  /** The job for which it is waiting, if it is. */
  jobId = null;
  solved = 0;
  #disturbed = new Set();
  #damageNextJob = null;
  #isDisposed = false;
  #lastError;

  constructor(client, known, storage, backEnd, run) {
    Object.assign(this, { client, known, storage, backEnd, run });
    this.#keepSolving().catch((error) => this.#isDisposed || run.fail(error));
  }

  dispose() {
    this.#isDisposed = true;
  }

  toString() {
    const lastError = this.#lastError?.message;
    return JSON.stringify({ ...this.known.problem, jobId: this.jobId, lastError });
  }

  async #keepSolving() {
    while (!this.#isDisposed) await this.#solveOnce();
  }

  async #solveOnce() {
    const { client, known, storage } = this;
    const { id } = await this.#persist(() => client.start(known.problem, { storage }));
    this.jobId = id;
    const job = await this.#persist(() => client.ended(id), id);
    this.jobId = null;
    this.backEnd.expectEnd(id, job?.status ?? null);
    if (!job || (job.status === "CANCELLED" && this.#disturbed.has(id))) return;
    if (job.status !== "COMPLETED") throw new Error(`A job ended as ${JSON.stringify(job)}.`);

    const damage = this.#damageNextJob;
    this.#damageNextJob = null;
    await damage?.(id);

    // A download that meets damage fails, and starts the repair that lets a later one through.
    const sha256 = await this.#persist(() => hashOfExport(client.url, id), id);
    if (!sha256) return;
    if (sha256 !== known.sha256) throw new Error(`The boards of ${this} hash to ${sha256}.`);
    this.solved++;
    this.run.exactJobs++;
    await this.#persist(() => this.#mutate("remove", id));
  }

  /** Calls `damage` with its next finished job, before it reads the boards. */
  damageNextJob(damage) {
    const { signal } = this.run;
    return new Promise((resolve, reject) => {
      this.#damageNextJob = (id) => damage(id).then(resolve, reject);
      signal.addEventListener("abort", () => reject(signal.reason));
    });
  }

  /** Cancels or deletes its job, as someone else might. */
  disturb(request) {
    const id = this.jobId;
    this.#disturbed.add(id);
    return this.#persist(() => this.#mutate(request, id));
  }

  async #mutate(request, id) {
    const { userErrors } = await this.client[request](id);
    if (userErrors[0]?.code === "UNAVAILABLE") throw new Error(userErrors[0].message);
  }

  /** Tries until the API is back. Null if a fault has deleted the job. */
  async #persist(request, id) {
    for (;;) {
      try {
        return await request();
      } catch (error) {
        const isGone = /NOT_FOUND/.test(error.message);
        if (isGone && this.#disturbed.has(id)) return null;
        if (isGone || this.#isDisposed || this.run.signal.aborted) throw error;
        this.#lastError = error;
        await sleep(100);
      }
    }
  }
}
