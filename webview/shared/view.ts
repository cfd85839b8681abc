import type { Experiment, Reading } from '../../src/core/experiment';
import type { TrainResult } from '../../src/jobs/train/train';

/** Replaces settings of the experiment, which retrains. An undefined value returns a setting to its default. */
export type Change = (patch: Partial<Experiment>) => void;

/** What every tab is given. The summary always belongs to this experiment, which is the last one that trained. */
export interface ViewProps {
  experiment: Experiment;
  summary: TrainResult;
  change: Change;
}

/** What controls are given: the experiment as it is now, and the summary of the last one that trained, if any did. */
export interface ControlProps extends Omit<ViewProps, 'summary'> {
  summary: TrainResult | null;
}

/** The settings by which the file is read. A job that has them all shares its table with training. */
export function readingOf(experiment: Experiment): Reading {
  const { encoding, delimiter, header, sheet, columns, missingCode, keepCodes, sample, seed } = experiment;
  return {
    encoding,
    delimiter,
    header,
    sheet,
    columns,
    missingCode,
    keepCodes,
    ...(sample !== undefined && { sample, seed }),
  };
}

/** The experiment with all its grown rounds. It is the same at every slider position, and needs no refit. */
export const everyRound = (experiment: Experiment, { grown }: { grown: number }): Experiment =>
  experiment.trees === undefined ? experiment : { ...experiment, trees: grown };
