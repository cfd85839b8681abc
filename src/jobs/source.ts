/** Where a table comes from. `version` changes whenever the content may have; a table is parsed once per version. */
export type Source = {
  name: string;
  version: string;
  /** The local folder of a file that is being edited. */
  folder?: string;
} & (
  | { kind: 'file'; path: string }
  /** A file that is not on a local disk, in the experiment's encoding. */
  | { kind: 'bytes'; bytes: Uint8Array }
  /** An editor's buffer, already decoded. */
  | { kind: 'text'; text: string }
);
