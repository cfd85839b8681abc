/** What a model can be exported as. */
export const FORMATS = {
  rules: { label: 'Rules', extension: 'coppice-rules', summary: 'If/then text, with the rows that each rule covers.' },
  sql: { label: 'SQL', extension: 'sql', summary: 'One query that scores a table in DuckDB, PostgreSQL or SQLite.' },
  python: { label: 'Python', extension: 'py', summary: 'A scoring function that needs no packages.' },
  onnx: { label: 'ONNX', extension: 'onnx', summary: 'A binary model for onnxruntime, in any language.' },
  sklearn: { label: 'scikit-learn', extension: 'py', summary: 'A Python script that repeats the experiment.' },
  tidymodels: { label: 'tidymodels', extension: 'R', summary: 'An R script that repeats the experiment.' },
  pyspark: { label: 'PySpark', extension: 'py', summary: 'A Spark script that repeats the experiment on all rows.' },
  html: { label: 'Report', extension: 'html', summary: 'One page with the methods, scores and charts.' },
};

export type Format = keyof typeof FORMATS;
export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];

/** Turns a file stem into an NFKC-normalised identifier, since Python cannot import any other name. */
export const importable = (stem: string): string =>
  stem
    .normalize('NFKC')
    .replace(/\P{XID_Continue}+/gu, '_')
    .replace(/^(?!\p{XID_Start}|_)/u, 'model_');
