import { createClient } from "graphql-sse";
import { causeOf, type ErrorCode, QueensideError } from "../queens/errors.js";

type Variables = Record<string, unknown>;

interface Reply<Data> {
  data?: Data | null;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

/** Talks GraphQL to a Queenside server. */
export class ApiClient {
  readonly #endpoint: URL;
  readonly #headers: Record<string, string>;

  constructor(endpoint: URL, token?: string) {
    this.#endpoint = endpoint;
    this.#headers = token ? { authorization: `Bearer ${token}` } : {};
  }

  async request<Data>(query: string, variables: Variables): Promise<Data> {
    const response = await this.#fetch(this.#endpoint, {
      method: "POST",
      headers: { ...this.#headers, "content-type": "application/json" },
      body: JSON.stringify({ query, variables }),
    });
    const reply = (await response.json().catch(() => null)) as Reply<Data> | null;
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
