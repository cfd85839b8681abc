/** Where a table comes from. `version` changes whenever the content may have; a table is parsed once per version. */
export type Source = {
  name: string;
  version: string;
  /** The test files that the editor has found, by the experiment's `testFile`. Any other is looked for on the disk. */
  testFiles?: ReadonlyMap<string, Source>;
} & (
  | { kind: 'file'; path: string }
  /** A file that is not on a local disk, in the experiment's encoding. */
  | { kind: 'bytes'; bytes: Uint8Array }
  /** An editor's buffer, already decoded. */
  | { kind: 'text'; text: string }
);
