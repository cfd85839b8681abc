// This is dist/parsers.cjs, which is loaded only for a workbook or a Parquet file. Import nothing but its type.
export { unzipSync, zipSync } from 'fflate';
export { parquetMetadataAsync, parquetRead, parquetSchema } from 'hyparquet';
export { compressors } from 'hyparquet-compressors';
export { default as readWorkbook } from 'read-excel-file/node';
