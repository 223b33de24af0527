// An export's options are all in its file name, and none in a query string, because pandas and
// DuckDB tell a file's format and compression by how its address ends.

import { QueensideError, quote } from "../../queens/errors.js";
import {
  checkLayout,
  EXPORT_FORMATS,
  type ExportFormat,
  EXTENSIONS,
  type FileLayout,
} from "../../queens/formats.js";

export interface ExportVariant extends FileLayout {
  gzip: boolean;
}

const NAME = /^(?<id>[^.]*)(?<header>\.header)?\.?(?<extension>.*?)(?<gzip>\.gz)?$/is;

export function extensionOf({ format, gzip }: ExportVariant): string {
  return `.${format.toLowerCase()}${gzip ? ".gz" : ""}`;
}

export function exportPath(jobId: string, variant: ExportVariant): string {
  return `/export/${jobId}${variant.header ? ".header" : ""}${extensionOf(variant)}`;
}

export function parseExportName(name: string): { jobId: string; variant: ExportVariant } {
  const { id, header, extension, gzip } = NAME.exec(name)!.groups!;
  const format = extension.toUpperCase() as ExportFormat;
  if (!Object.hasOwn(EXPORT_FORMATS, format)) {
    const message = `There is no format ${quote(extension)}. Use one of ${EXTENSIONS.join(", ")}.`;
    throw new QueensideError("NOT_FOUND", message);
  }
  const variant = { format, header: Boolean(header), gzip: Boolean(gzip) };
  checkLayout(variant);
  return { jobId: id, variant };
}
