/** How a file holds its table. Only `text` has lines that an editor can show; `gzip` is compressed text. */
export type FileFormat = 'text' | 'gzip' | 'workbook' | 'parquet';

/** The endings of the files that Coppice offers to read, without their first dot. */
export const EXTENSIONS: Record<FileFormat, readonly string[]> = {
  text: ['csv', 'tsv'],
  gzip: ['csv.gz', 'tsv.gz'],
  workbook: ['xlsx', 'xlsm'],
  parquet: ['parquet'],
};

/**
 * .xls, .xlsb and .ods count as workbooks, so that the reader can say how to convert them. An unknown ending is text.
 */
export function formatOf(name: string): FileFormat {
  if (/\.gz$/i.test(name)) return 'gzip';
  if (/\.(xls[xmb]?|ods)$/i.test(name)) return 'workbook';
  return /\.(parquet|pq)$/i.test(name) ? 'parquet' : 'text';
}

/**
 * Whether the file is lines of text, compressed or not. The others have numbered rows, and no delimiter or encoding.
 */
export const isDelimited = (name: string): boolean => ['text', 'gzip'].includes(formatOf(name));
