import type { AsyncBuffer, FileMetaData, RowGroup, SchemaTree } from 'hyparquet';
import { firstAtLeast } from '../../core/binary-search';
import { InputError } from '../../core/errors';
import type { Notice } from '../../core/notice';
import { formatCount } from '../../core/numbers';
import { type Runner, throwIfCancelled } from '../../core/parallel';
import { checkUnpackedSize, MOST_LINES, MOST_ROWS, tooManyLines } from '../../core/read/limits';
import type { RowFile } from '../../core/read/sample/sample-grid';
import type { GridPart } from '../../core/read/typed/grid';
import { openColumns } from '../../core/read/typed/open-columns';
import { packCells, type TypedCell, type TypedCells } from '../../core/read/typed/typed-cells';
import { listOf, quoted } from '../../core/words';
import { type CellDecoder, decoderOf, VALUE_PARSERS } from './parquet-cells';
import type * as Parsers from './parsers';
import { orDamaged } from './source-text';

const DAMAGED = 'The file is damaged, or is not a Parquet file; copy or export it again.';
const encrypted = () => new InputError('The Parquet file is encrypted; export it again without encryption.');

/** `leaf` is the index of the column's chunk in each row group. */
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
  const message =
    `Left out ${listOf(names.map(quoted), 'and', 5)}: ` +
    'lists and other nested or binary values cannot be used until they are made into plain columns.';
  return [{ code: 'nested-columns', severity: 'info', column: null, message }];
}

/** Presents one column chunk to the parser as a whole file, or else it would plan each read over every chunk. */
async function readChunk(
  file: AsyncBuffer,
  metadata: FileMetaData,
  group: RowGroup,
  { element, leaf, cellOf, areDates }: FlatColumn,
  { parquetRead, compressors }: typeof Parsers,
  picked?: Uint32Array,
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
  const cells = new Array<TypedCell>(picked?.length ?? Number(group.num_rows));
  let [row, filled] = [0, 0];
  for (const page of pages) {
    for (let at = 0; at < page.length; at++, row++) {
      if (!picked || picked[filled] === row)
        cells[filled++] = (page[at] ?? null) === null ? NaN : cellOf(page[at] as never);
    }
  }
  if (row !== Number(group.num_rows)) throw new InputError(DAMAGED);
  return packCells(cells, areDates);
}

/** Only the chunks that are asked for are read, one at a time. */
export async function openParquet(file: AsyncBuffer, parsers: typeof Parsers, runner: Runner): Promise<RowFile> {
  const { metadata, groups, columns, nested } = await orDamaged(DAMAGED, async () => {
    if (Buffer.from(await file.slice(Math.max(0, file.byteLength - 4))).toString() === 'PARE') throw encrypted();
    const metadata = await parsers.parquetMetadataAsync(file, { geoparquet: false });
    const groups = metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
    if (groups.some(({ columns }) => columns.some(({ crypto_metadata }) => crypto_metadata))) throw encrypted();
    return { metadata, groups, ...flatColumns(parsers.parquetSchema(metadata)) };
  });
  if (columns.length === 0) throw new InputError('The file has only nested columns; export it with plain ones.');
  const total = (sizeOf: (group: RowGroup) => number) => groups.reduce((sum, group) => sum + sizeOf(group), 0);
  const rowCount = total(({ num_rows }) => Number(num_rows));
  if (rowCount > MOST_LINES) throw tooManyLines();
  const bytesIn = (group: RowGroup) =>
    columns.reduce((sum, { leaf }) => sum + Number(group.columns[leaf].meta_data?.total_uncompressed_size), 0);

  async function readParts(wanted?: Uint32Array): Promise<GridPart[]> {
    const rows = wanted?.length ?? rowCount;
    checkUnpackedSize(rows, columns.length, (total(bytesIn) * rows) / rowCount);
    const parts: GridPart[] = [];
    let next = 1;
    for (const group of groups) {
      const [first, count] = [next, Number(group.num_rows)];
      next += count;
      const lines =
        wanted?.slice(firstAtLeast(wanted, first), firstAtLeast(wanted, next)) ??
        new Uint32Array(count).map((_, row) => first + row);
      if (lines.length === 0) continue;
      // A whole chunk is decompressed, even if only a few of its rows are sampled.
      if (count > MOST_ROWS)
        throw new InputError(`A row group has ${formatCount(count)} rows; export the file with smaller ones.`);
      const picked = wanted && lines.map((line) => line - first);
      const part: GridPart = { lines, columns: [] };
      for (const column of columns) {
        const share = (first - 1 + (count * part.columns.length) / columns.length) / rowCount;
        if (wanted) runner.onProgress?.({ label: 'Drawing a sample', share });
        // A signal is handled only between turns of the event loop.
        if (wanted) await new Promise(setImmediate);
        throwIfCancelled(runner.cancelled);
        part.columns.push(await readChunk(file, metadata, group, column, parsers, picked));
      }
      parts.push(part);
    }
    return parts;
  }

  const names = columns.map(({ name }) => name);
  const read: RowFile['read'] = async (lines) =>
    openColumns(names, await orDamaged(DAMAGED, () => readParts(lines)), nestedNotices(nested));
  return { rowCount, read };
}
