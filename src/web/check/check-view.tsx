import { useLazyQuery } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import { Notice } from "../controls/notice.js";
import { PlaygroundLink } from "../controls/playground-link.js";
import { graphql } from "../generated/gql.js";
import { Report } from "./report.js";

const CHECK = graphql(`
  query Check($text: String!) {
    check(input: { text: $text }) {
      ...Report
    }
  }
`);

const EXAMPLE = `[[".Q..","...Q","Q...","..Q."],\n ["Q...","..Q.",".Q..","...Q"]]`;
/** Browsers refuse an address of a few megabytes. */
const MAX_LINKED_LENGTH = 100_000;

export function CheckView(): ReactNode {
  const [text, setText] = useState("");
  const [check, { data, error, loading }] = useLazyQuery(CHECK, {
    fetchPolicy: "no-cache",
    errorPolicy: "all",
  });
  return (
    <main className="narrow">
      <h1>Check an answer</h1>
      <p className="quiet">
        Paste one board or all of them: rows of Q and dots, lists of columns, FEN or squares such as
        a4, in JSON, CSV or plain text.
      </p>
      <form className="card" action={() => void check({ variables: { text } })}>
        <label className="field">
          <span>Your answer</span>
          <textarea
            rows={8}
            required
            spellCheck={false}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </label>
        <div className="row">
          <button className="primary">{loading ? "Checking…" : "Check"}</button>
          <button type="button" onClick={() => setText(EXAMPLE)}>
            Fill in an example
          </button>
        </div>
        <Notice error={error} />
      </form>
      <div role="status">{data?.check && <Report report={data.check} />}</div>
      {text.length <= MAX_LINKED_LENGTH && (
        <PlaygroundLink query={CHECK} variables={{ text: text || EXAMPLE }} />
      )}
    </main>
  );
}
