import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "graphql-sse";
import { causeOf, type ErrorCode, QueensideError } from "../engine/queens/errors.js";

type Variables = Record<string, unknown>;

interface Reply<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

/** For one request, which may cost more than the rate limit ever allows. */
const MAX_WAITS = 2;

/** Talks GraphQL to a Queenside server. */
export class ApiClient {
  readonly #endpoint: URL;
  readonly #headers: Record<string, string>;

  constructor(endpoint: URL, token?: string) {
    this.#endpoint = endpoint;
    this.#headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  /** Past the server's rate limit it waits for as long as it is told, since paging soon gets there. */
  async request<Data>(query: string, variables: Variables, waits = 0): Promise<Data> {
    const response = await this.#fetch(this.#endpoint, {
      method: "POST",
      headers: { ...this.#headers, "content-type": "application/json" },
      body: JSON.stringify({ query, variables }),
    });
    const reply = (await response.json().catch(() => null)) as Reply<Data> | null;
    const retrySeconds = Number(response.headers.get("retry-after"));
    if (response.status === 429 && retrySeconds > 0 && waits < MAX_WAITS) {
      console.error(`queenside: The server's rate limit is reached. Waiting ${retrySeconds} s.`);
      await sleep(1000 * retrySeconds);
      return this.request(query, variables, waits + 1);
    }
    if (reply?.data || reply?.errors) return dataOf(reply);
    throw new Error(`${this.#endpoint.href} answered ${response.status}, and not in GraphQL.`);
  }

  /** A dropped connection is tried again for about half a minute. */
  async *subscribe<Data>(query: string, variables: Variables): AsyncGenerator<Data> {
    const client = createClient({ url: `${this.#endpoint.href}/stream`, headers: this.#headers });
    try {
      for await (const reply of client.iterate<Data>({ query, variables })) yield dataOf(reply);
    } catch (error) {
      throw error instanceof QueensideError ? error : this.#lost(error);
    } finally {
      client.dispose();
    }
  }

  async *download(address: string): AsyncGenerator<Uint8Array> {
    const url = new URL(address, this.#endpoint);
    const headers = url.origin === this.#endpoint.origin ? this.#headers : {};
    const { ok, status, body } = await this.#fetch(url, { headers });
    if (!ok || !body) throw new Error(`${url.href} answered ${status}.`);
    try {
      yield* body;
    } catch (error) {
      throw this.#lost(error);
    }
  }

  async #fetch(url: URL, init: RequestInit): Promise<Response> {
    try {
      return await fetch(url, init);
    } catch (error) {
      throw new Error(`Cannot reach ${url.origin}: ${networkCause(error)}.`, { cause: error });
    }
  }

  #lost(error: unknown): Error {
    return new Error(`Lost the connection to ${this.#endpoint.origin}: ${networkCause(error)}.`);
  }
}

function dataOf<Data>({ data, errors }: Reply<Data>): Data {
  const [error] = errors ?? [];
  if (!error) return data as Data;
  throw new QueensideError(
    (error.extensions?.code ?? "INTERNAL_SERVER_ERROR") as ErrorCode,
    error.message,
  );
}

/** Fetch says only "fetch failed", and keeps the reason in the cause. */
function networkCause(error: unknown): string {
  return causeOf(error instanceof Error ? (error.cause ?? error) : error);
}
