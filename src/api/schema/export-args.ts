import { ArgsType, Field } from "type-graphql";
import {
  checkFileOptions,
  checkFileSize,
  type FileOptions,
} from "../../service/exports/file-options.js";
import { sectionsOf, sizeOf } from "../../service/exports/sections.js";
import type { ExportFormat } from "../../engine/queens/formats.js";
import type { Context } from "../context.js";
import { exportPath } from "../http/export-name.js";
import { ExportFormatEnum } from "./enums.js";
import { BigIntScalar } from "./scalars.js";

/** What decides a file's bytes, before any compression. */
@ArgsType()
export class FileArgs implements Omit<FileOptions, "gzip"> {
  @Field(() => ExportFormatEnum, { defaultValue: "JSON", description: "The file's format." })
  format!: ExportFormat;

  @Field(() => Boolean, {
    defaultValue: false,
    description: "Whether a first line names the fields: `row0,row1,…`. For CSV only.",
  })
  header!: boolean;

  @Field(() => Boolean, {
    defaultValue: false,
    description:
      "Whether a first column holds each board's index in the list. For CSV and PARQUET.",
  })
  index!: boolean;

  @Field(() => BigIntScalar, {
    nullable: true,
    description: "Skips this many boards, at no cost. Past the end of the list, the file is empty.",
  })
  offset?: bigint | null;

  @Field(() => BigIntScalar, { nullable: true, description: "The most boards in the file." })
  limit?: bigint | null;
}

@ArgsType()
export class ExportArgs extends FileArgs implements FileOptions {
  @Field(() => Boolean, {
    defaultValue: false,
    description: "Whether to give a `.gz` file, whose download cannot be resumed. Not for PARQUET.",
  })
  gzip!: boolean;
}

/** `id` is a job's or a problem's, and `count` is null until its list is complete. */
export function exportUrlOf(
  { scope }: Context,
  id: string,
  count: number | null,
  args: ExportArgs,
): string | null {
  checkFileOptions(args);
  if (count === null) return null;
  checkFileSize(args, count);
  return scope.connection.baseUrl + exportPath(id, args);
}

/** `count` is null until the list is complete. */
export function exportSizeOf(n: number, count: number | null, args: FileArgs): number | null {
  const options = { ...args, gzip: false };
  checkFileOptions(options);
  return count === null ? null : sizeOf(sectionsOf(options, n, count));
}
