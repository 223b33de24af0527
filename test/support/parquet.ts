import { parquetMetadata, parquetReadObjects } from "hyparquet";

/** A file's column names, its rows, and the bounds of each column in each group. */
export async function readParquet(bytes) {
  const file = new Uint8Array(bytes).buffer;
  const { schema, row_groups: groups } = parquetMetadata(file);
  const boundsOf = ({ meta_data: { statistics } }) => ({
    min: Number(statistics.min_value),
    max: Number(statistics.max_value),
    isExact: statistics.is_min_value_exact && statistics.is_max_value_exact,
  });
  return {
    names: schema.slice(1).map(({ name }) => name),
    rows: (await parquetReadObjects({ file })).map((row) => Object.values(row).map(Number)),
    bounds: groups.map(({ columns }) => columns.map(boundsOf)),
  };
}
