import type { AsyncBuffer, FileMetaData, RowGroup, SchemaTree } from 'hyparquet';
import { InputError } from '../../core/errors';
import type { Notice } from '../../core/notice';
import { type CancelFlag, throwIfCancelled } from '../../core/parallel';
import { checkUnpackedSize } from '../../core/read/limits';
import type { Grid, GridPart } from '../../core/read/typed/grid';
import { openColumns } from '../../core/read/typed/open-columns';
import { packCells, type TypedCell, type TypedCells } from '../../core/read/typed/typed-cells';
import { listOf, quoted } from '../../core/words';
import { type CellDecoder, decoderOf, VALUE_PARSERS } from './parquet-cells';
import type * as Parsers from './parsers';
import { orDamaged } from './source-text';

const DAMAGED = 'The file is damaged, or is not a Parquet file; copy or export it again.';
const encrypted = () => new InputError('The Parquet file is encrypted; export it again without encryption.');

/** `leaf` is the place of the column's chunk in each row group. */
type FlatColumn = CellDecoder & { name: string; leaf: number };

const countLeaves = ({ children }: SchemaTree): number =>
  children.length === 0 ? 1 : children.reduce((sum, child) => sum + countLeaves(child), 0);

function flatColumns(schema: SchemaTree): { columns: FlatColumn[]; nested: string[] } {
  const columns: FlatColumn[] = [];
  const nested: string[] = [];
  let leaf = 0;
  for (const child of schema.children) {
    const { name } = child.element;
    const decoder = decoderOf(child.element);
    if (!decoder) nested.push(name);
    // The index of a pandas frame comes first and has no name, as in the CSV that pandas writes.
    else if (name === '__index_level_0__') columns.unshift({ ...decoder, name: '', leaf });
    else columns.push({ ...decoder, name, leaf });
    leaf += countLeaves(child);
  }
  return { columns, nested };
}

function nestedNotices(names: string[]): Notice[] {
  if (names.length === 0) return [];
  const message = `Left out ${listOf(names.map(quoted), 'and', 5)}: lists and other nested or binary values cannot be used until they are made into plain columns.`;
  return [{ code: 'nested-columns', severity: 'info', column: null, message }];
}

/** The parser is shown one chunk as the whole file, since it would plan each read over all columns and groups. */
async function readChunk(
  file: AsyncBuffer,
  metadata: FileMetaData,
  group: RowGroup,
  { element, leaf, cellOf, areDates }: FlatColumn,
  { parquetRead, compressors }: typeof Parsers,
): Promise<TypedCells> {
  const schema = [{ ...metadata.schema[0], num_children: 1 }, element];
  const pages: ArrayLike<unknown>[] = [];
  await parquetRead({
    file,
    metadata: {
      ...metadata,
      schema,
      num_rows: group.num_rows,
      row_groups: [{ ...group, columns: [group.columns[leaf]] }],
    },
    compressors,
    utf8: false,
    parsers: VALUE_PARSERS,
    onChunk: ({ columnData }) => pages.push(columnData),
  });
  const cells = new Array<TypedCell>(Number(group.num_rows));
  let row = 0;
  for (const page of pages) {
    for (let at = 0; at < page.length; at++)
      cells[row++] = (page[at] ?? null) === null ? NaN : cellOf(page[at] as never);
  }
  if (row !== Number(group.num_rows)) throw new InputError(DAMAGED);
  return packCells(cells, areDates);
}

export async function readParquet(bytes: Uint8Array, parsers: typeof Parsers, cancelled: CancelFlag): Promise<Grid> {
  if (Buffer.from(bytes.subarray(-4)).toString() === 'PARE') throw encrypted();
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const { names, parts, nested } = await orDamaged(DAMAGED, async () => {
    const metadata = await parsers.parquetMetadataAsync(file, { geoparquet: false });
    const groups = metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
    if (groups.some(({ columns }) => columns.some(({ crypto_metadata }) => crypto_metadata))) throw encrypted();
    const { columns, nested } = flatColumns(parsers.parquetSchema(metadata));
    if (columns.length === 0) throw new InputError('The file has only nested columns; export it with plain ones.');
    const total = (sizeOf: (group: RowGroup) => number) => groups.reduce((sum, group) => sum + sizeOf(group), 0);
    checkUnpackedSize(
      total(({ num_rows }) => Number(num_rows)),
      columns.length,
      total((group) =>
        columns.reduce((sum, { leaf }) => sum + Number(group.columns[leaf].meta_data?.total_uncompressed_size), 0),
      ),
    );
    const parts: GridPart[] = [];
    let line = 1;
    for (const group of groups) {
      const part: GridPart = { lines: new Uint32Array(Number(group.num_rows)).map(() => line++), columns: [] };
      for (const column of columns) {
        throwIfCancelled(cancelled);
        part.columns.push(await readChunk(file, metadata, group, column, parsers));
      }
      parts.push(part);
    }
    return { names: columns.map(({ name }) => name), parts, nested };
  });
  return openColumns(names, parts, nestedNotices(nested));
}
