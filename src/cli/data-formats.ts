/** The files that a command reads as data, worded for its help. */
export const DATA_FORMATS = 'A CSV or other delimited file (also as .gz), or an .xlsx or Parquet file';
