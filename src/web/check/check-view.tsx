import { skipToken, useQuery, useReactiveVar } from "@apollo/client/react";
import {
  type ChangeEvent,
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
  useEffect,
  useRef,
  useState,
} from "react";
import { type Format, FORMAT_NAMES } from "../../engine/queens/check-formats.js";
import { MAX_PLAIN_N } from "../../engine/queens/problem.js";
import { codeOf } from "../client/errors.js";
import { Button, PlaygroundLink } from "../controls/buttons.js";
import { SizeField } from "../controls/fields.js";
import { Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";
import { useLatest } from "../state/keyed.js";
import { useParams } from "../state/params.js";
import { storedVar } from "../state/stored.js";
import { fileSize } from "../wording.js";
import { FINDINGS_PER_REPLY, Report } from "./report.js";

const CHECK = graphql(`
  query Check($input: CheckInput!, $first: Int!) {
    check(input: $input) {
      ...Report
    }
  }
`);

const EXAMPLE = `[[".Q..","...Q","Q...","..Q."],\n ["Q...","..Q.",".Q..","...Q"]]`;
/** The server's limit on a request. */
const MAX_FILE_BYTES = 8 * 2 ** 20;
const FOR_LARGE_FILES = "The command “queenside check FILE” reads a file of any size.";
/** A longer text makes a text box slow, and an address too long. */
const MAX_SHOWN_LENGTH = 200_000;
/** About what a browser's storage holds. */
const MAX_KEPT_LENGTH = 2_000_000;

interface Answer {
  text: string;
  n?: number;
  format?: Format;
  /** A change of text clears this, so a report is only ever shown beside the answer that it is about. */
  isChecked?: boolean;
}

const savedAnswer = storedVar<Answer>("sessionStorage", "answer", { text: "" });

/** For Undo, with the latest last. */
const replacedAnswers = storedVar<Answer[]>("sessionStorage", "replaced-answers", []);
const MAX_UNDOS = 10;

export function CheckView(): ReactNode {
  const [, banners] = useParams({});
  const answer = useReactiveVar(savedAnswer);
  const { text, n, format, isChecked } = answer;
  const [offset, setOffset] = useState(0);
  const replaced = useReactiveVar(replacedAnswers);
  const [fault, setFault] = useState("");
  /** Each change starts the findings at their first page, even if the answer is the same. */
  const [changeCount, setChangeCount] = useState(0);

  const variables = { input: { text, n, format, offset }, first: FINDINGS_PER_REPLY };
  const { data, error, loading, refetch } = useQuery(
    CHECK,
    isChecked ? { variables, fetchPolicy: "no-cache" } : skipToken,
  );
  const fresh = isChecked && !loading ? (data?.check ?? undefined) : undefined;
  const report = useLatest(isChecked ? `${n} ${format} ${text}` : "", fresh);

  // The verdict of a check that was just asked for may be below the edge of a small screen.
  const results = useRef<HTMLDivElement>(null);
  const hasResult = !!(report ?? (isChecked && error));
  useEffect(() => {
    if (hasResult)
      results.current?.querySelector("h2, .notice")?.scrollIntoView({ block: "nearest" });
  }, [hasResult]);

  function change(changes: Partial<Answer>): void {
    setOffset(0);
    setChangeCount((count) => count + 1);
    setFault("");
    savedAnswer({ ...savedAnswer(), isChecked: false, ...changes });
  }

  function replace(next: Answer): void {
    // An empty box and the example are one click away, so Undo goes straight back to the user's own.
    if (![next.text, "", EXAMPLE].includes(text))
      replacedAnswers([...replaced, answer].slice(-MAX_UNDOS));
    change({ n: undefined, format: undefined, ...next });
  }

  function undo(): void {
    const [earlier, [last]] = [replaced.slice(0, -1), replaced.slice(-1)];
    // What was typed since is not lost either: it comes back after the earlier answers.
    replacedAnswers([last.text, "", EXAMPLE].includes(text) ? earlier : [answer, ...earlier]);
    change({ n: undefined, format: undefined, ...last });
  }

  function refuse(fault: string): void {
    change({});
    setFault(fault);
  }

  /** The field has just taken its value, and shows a fault of its own if it could not. */
  function submitAtEnter({ key, target }: KeyboardEvent): void {
    if (key === "Enter" && target instanceof HTMLInputElement)
      setTimeout(() => target.form?.requestSubmit());
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (isChecked) refetch().catch(() => {});
    else change({ isChecked: true });
  }

  function openFile({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    target.value = "";
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) {
      return refuse(
        `${file.name} has ${fileSize(file.size)}, and the limit is 8 MiB. ${FOR_LARGE_FILES}`,
      );
    }
    // Unlike `file.text()`, this also reads the UTF-16 that Windows PowerShell saves.
    const reader = new FileReader();
    reader.onload = () => replace({ text: reader.result as string, n, format, isChecked: true });
    reader.onerror = () => refuse(`${file.name} could not be read. ${reader.error?.message}`);
    reader.readAsText(file);
  }

  /** An edit of the start, which is all that the box has of a long answer, would lose the rest. */
  function allowOnlyReplacing(box: HTMLTextAreaElement): () => void {
    function refuseEdit(event: InputEvent): void {
      if (box.selectionEnd - box.selectionStart === box.value.length) return;
      event.preventDefault();
      refuse("This answer is too long to edit here. Select all and paste another, or open a file.");
    }
    box.addEventListener("beforeinput", refuseEdit);
    return () => box.removeEventListener("beforeinput", refuseEdit);
  }

  const isLong = text.length > MAX_SHOWN_LENGTH;
  return (
    <main className="narrow">
      <h1>Check an answer</h1>
      <p className="quiet">
        Paste one board or all of them: rows of Q and dots, lists of columns, FEN or squares such as
        a4, in JSON, CSV or plain text.
      </p>
      <form className="card" onSubmit={submit}>
        <div className="toolbar sources">
          <label className="button">
            Open a file
            <input type="file" onChange={openFile} />
          </label>
          <Button onClick={() => replace({ text: EXAMPLE })}>Example</Button>
          <Button disabled={!text} onClick={() => replace({ text: "" })}>
            Clear
          </Button>
          <Button once disabled={replaced.length === 0} onClick={undo}>
            Undo
          </Button>
        </div>
        <label className="field">
          <span>Your answer</span>
          <textarea
            rows={7}
            required
            spellCheck={false}
            ref={isLong ? allowOnlyReplacing : undefined}
            value={isLong ? text.slice(0, 5000) : text}
            onChange={({ target }) =>
              isLong ? replace({ text: target.value, n, format }) : change({ text: target.value })
            }
          />
        </label>
        <div className="row fields" onKeyDown={submitAtEnter}>
          <Button type="submit" className="primary">
            {isChecked && loading && !report ? "Checking…" : "Check"}
          </Button>
          <SizeField
            value={n}
            min={1}
            max={MAX_PLAIN_N}
            placeholder="n, if needed"
            onChange={(n) => change({ n, isChecked })}
            onClear={() => change({ n: undefined, isChecked })}
          />
          <label className="field">
            <span>Format</span>
            <select
              value={format ?? ""}
              onChange={({ target }) =>
                change({ format: (target.value as Format) || undefined, isChecked })
              }
            >
              <option value="">any</option>
              {FORMAT_NAMES.map((name) => (
                <option key={name} value={name}>
                  {name === "FEN" ? name : name.toLowerCase()}
                </option>
              ))}
            </select>
          </label>
        </div>
        {isLong && (
          <p className="quiet">
            The box shows only the start of this long answer. All of it is checked.
            {text.length > MAX_KEPT_LENGTH && " It may be too long to outlast a reload."}
          </p>
        )}
        <Notice userErrors={[{ message: fault }]} />
      </form>
      <div ref={results} className="stack">
        {isChecked && <Notice error={error} />}
        {isChecked && isLong && codeOf(error) === "LIMIT_EXCEEDED" && (
          <p className="hint">{FOR_LARGE_FILES}</p>
        )}
        {report && (
          <Report key={changeCount} report={report} isLoading={!fresh} onOffset={setOffset} />
        )}
      </div>
      {!isLong && (
        <PlaygroundLink
          query={CHECK}
          variables={{ input: { text: text || EXAMPLE, n, format }, first: 10 }}
        />
      )}
      {banners}
    </main>
  );
}
