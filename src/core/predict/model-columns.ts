import { NULL_SPELLINGS } from '../cells/missing';
import type { Feature } from '../prepare/features/features';
import { levelSpeller } from '../read/trained/new-levels';
import type { Column } from '../table/table';
import { type TrainedColumn, trainedColumn } from '../table/trained-column';

/**
 * How a model reads its features. A rare label may be one person's job or town, and the model treats it as it does a
 * new one, so it is left out unless it would then be taken for another spelling of a level.
 */
export function modelColumns(features: readonly Feature[], columns: readonly Column[]): TrainedColumn[] {
  return features.map((feature, index) => {
    const trained = trainedColumn(columns[index]);
    if (feature.type !== 'category' || !trained.labels) return trained;
    const kept = new Set([...feature.levels, ...NULL_SPELLINGS]);
    const spell = levelSpeller({ ...trained, labels: feature.levels });
    return { ...trained, labels: trained.labels.filter((label) => kept.has(label) || spell(label) !== label) };
  });
}
