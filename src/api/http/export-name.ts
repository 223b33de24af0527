// An export's options are all in its file name, because pandas tells a file's compression by how its
// address ends: /export/ID.offset-100.limit-5.header.index.csv.gz. A query string may cut a slice too.

import { checkFileOptions, type FileOptions } from "../../service/exports/file-options.js";
import { badInput, QueensideError, quote } from "../../engine/queens/errors.js";
import { EXPORT_FORMATS, type ExportFormat, EXTENSIONS } from "../../engine/queens/formats.js";
import { nearestName } from "../../engine/queens/nearest-name.js";
import { isUnconstrained, type Problem } from "../../engine/queens/problem.js";
import { problemKey } from "../../service/store/job.js";

const OPTION = /^(header|index|(offset|limit)-.*)$/s;
const SLICE_OPTIONS = ["offset", "limit"];
const NAME_OPTIONS = ["format", "header", "index", "gzip"];

const nameOf = (...parts: (string | false)[]): string => parts.filter(Boolean).join(".");

/** `stem`, and all of the options that tell which boards the file holds, and in what format. */
function fileName(stem: string, options: FileOptions, ...layout: (string | false)[]): string {
  const { format, gzip, offset, limit } = options;
  const slice = [Boolean(offset) && `offset-${offset}`, limit != null && `limit-${limit}`];
  return nameOf(stem, ...slice, ...layout, format.toLowerCase(), gzip && "gz");
}

/** What a download is saved as. Constraints are too long to spell out, so a key stands for them. */
export function downloadName(problem: Problem, options: FileOptions): string {
  const key = !isUnconstrained(problem) && problemKey(problem).slice(0, 8);
  const stem = ["queens", problem.n, problem.fundamental && "fundamental", key];
  return fileName(stem.filter(Boolean).join("-"), options);
}

/** `id` is a job's, or a problem's. */
export function exportPath(id: string, options: FileOptions): string {
  return `/export/${fileName(id, options, options.header && "header", options.index && "index")}`;
}

export function parseExportName(
  name: string,
  query: Record<string, unknown>,
): { id: string; options: FileOptions } {
  const [id] = name.split(".");
  const parts = name.toLowerCase().split(".").slice(1);
  const gzip = parts.length > 1 && parts.at(-1) === "gz";
  const words = parts.slice(0, gzip ? -1 : undefined);
  const extension = words.filter((word) => !OPTION.test(word)).join(".");
  const format = extension.toUpperCase() as ExportFormat;
  if (!Object.hasOwn(EXPORT_FORMATS, format)) {
    const message = `There is no format ${quote(extension)}. Use one of ${EXTENSIONS.join(", ")}.`;
    throw new QueensideError("NOT_FOUND", message);
  }
  Object.keys(query).forEach(checkParameter);
  const [offset, limit] = SLICE_OPTIONS.map((option) => {
    const named = words.filter((word) => word.startsWith(`${option}-`));
    const texts = [named.map((word) => word.slice(option.length + 1)), query[option] ?? []].flat();
    return parseCount(option, texts as string[]);
  });
  const [header, index] = [words.includes("header"), words.includes("index")];
  const options = { format, header, index, gzip, offset, limit };
  checkFileOptions(options);
  return { id, options };
}

/** One that was meant for us would give another file if ignored. A CDN or a link may add any other. */
function checkParameter(parameter: string): void {
  const meant = nearestName(parameter, [...SLICE_OPTIONS, ...NAME_OPTIONS]);
  if (!meant || SLICE_OPTIONS.includes(parameter)) return;
  const advice = SLICE_OPTIONS.includes(meant)
    ? `Did you mean ${quote(meant)}?`
    : `Give ${meant} in the file's name, as in ID.header.index.csv.gz.`;
  throw badInput(`An export has no parameter ${quote(parameter)}. ${advice}`, parameter);
}

function parseCount(option: string, texts: string[]): bigint | null {
  if (texts.length === 0) return null;
  if (texts.length > 1) throw badInput(`The address has ${option} twice. Leave one out.`, option);
  if (/^-?\d+$/.test(texts[0])) return BigInt(texts[0]);
  const message = `${option} must be a number of boards, in digits alone, not ${quote(texts[0])}.`;
  throw badInput(message, option);
}
