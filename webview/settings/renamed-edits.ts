import type { Edit } from '../../src/core/experiment';

/** The index of a column's name within a feature's name (see `partName`), or -1. */
function placeIn(feature: string, column: string): number {
  if (feature === column || feature.startsWith(`${column} contains '`)) return 0;
  return feature.endsWith(` of ${column}`) || feature.endsWith(` by ${column}`) ? feature.length - column.length : -1;
}

/**
 * Renames `columns` in a tree's edits, including edits on their derived features. Where `newName` returns null, the
 * column's edits are removed.
 */
export function renamedEdits(edits: Edit[], columns: string[], newName: (name: string) => string | null): Edit[] {
  const feature = (name: string) => {
    const [source = name] = columns.filter((column) => placeIn(name, column) >= 0).sort((a, b) => b.length - a.length);
    const [column, at] = [newName(source), placeIn(name, source)];
    return column && name.slice(0, at) + column + name.slice(at + source.length);
  };
  // Edits below a removed split go too, since different rows would reach them.
  const lost = edits.filter(({ column }) => column !== undefined && feature(column) === null);
  return edits
    .filter(({ path }) => !lost.some((edit) => path.startsWith(edit.path)))
    .map((edit) => ({ ...edit, column: edit.column && (feature(edit.column) ?? undefined) }));
}
