import { normalizeName } from '../../cells/spelling-key';
import type { Edit } from '../../experiment';
import type { Feature } from './features';

/** A split that the user asked for. With neither a threshold nor codes, the feature's best split is used. */
export interface ForcedSplit {
  feature: number;
  threshold?: number;
  rightCodes?: number[];
}

/** The user's edits, keyed by each node's path from the root. */
export type CodedEdits = Map<string, ForcedSplit | 'prune'>;

/** An edit on a column that the model does not use is ignored. */
export function codeEdits(edits: Edit[], features: Feature[]): CodedEdits {
  const coded: CodedEdits = new Map();
  for (const { path, column, threshold, levels } of edits) {
    if (column === undefined) {
      coded.set(path, 'prune');
      continue;
    }
    const described =
      features.find(({ name }) => name === column) ??
      features.find(({ name }) => normalizeName(name) === normalizeName(column));
    if (!described) continue;
    const rightCodes =
      described.type === 'category' ? levels?.map((level) => described.levels.indexOf(level) + 1) : undefined;
    coded.set(path, {
      feature: features.indexOf(described),
      threshold,
      rightCodes: rightCodes?.filter((code) => code > 0),
    });
  }
  return coded;
}

/** Follows a growing tree just far enough to know which of its nodes are edited. */
export class EditTracker {
  private readonly paths = new Map([[0, '']]);

  constructor(private readonly edits: CodedEdits) {}

  at(node: number): ForcedSplit | 'prune' | undefined {
    const path = this.paths.get(node);
    return path === undefined ? undefined : this.edits.get(path);
  }

  split(node: number, left: number): void {
    const path = this.paths.get(node);
    if (path === undefined || ![...this.edits.keys()].some((edited) => edited.startsWith(path))) return;
    this.paths.set(left, `${path}L`).set(left + 1, `${path}R`);
  }
}
