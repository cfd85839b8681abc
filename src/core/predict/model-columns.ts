import { NULL_SPELLINGS } from '../cells/missing';
import { type Feature, knownLevels } from '../prepare/features/features';
import { levelSpeller } from '../read/trained/new-levels';
import { withoutParts } from '../table/part';
import type { Column } from '../table/table';
import { type TrainedColumn, trainedColumn } from '../table/trained-column';

/**
 * How a model reads the columns of a file. A rare label could identify a person, and the model treats it like an unseen
 * one anyway. So it is left out, unless it would then be mistaken for another spelling of a known level.
 */
export function modelColumns(features: readonly Feature[], columns: readonly Column[]): TrainedColumn[] {
  return withoutParts(features).map((feature, index) => {
    const trained = trainedColumn(columns[index]);
    if (feature.type !== 'category' || !trained.labels) return trained;
    const levels = knownLevels(features, feature);
    const kept = new Set([...levels, ...NULL_SPELLINGS]);
    const spell = levelSpeller({ ...trained, labels: levels });
    return { ...trained, labels: trained.labels.filter((label) => kept.has(label) || spell(label) !== label) };
  });
}
