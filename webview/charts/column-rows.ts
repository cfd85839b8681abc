import { type Frame, labelled, shortened } from './spec';

/** For charts with a row for each column, whose names are the chart's labels. */
export const rankAxis = { ...labelled, title: null, ticks: false, domain: false, grid: false, labelLimit: 0 };

export const rankY = { field: 'rank', type: 'ordinal', axis: rankAxis } as const;

/** The most pixels that a row's label may take. */
export const labelRoom = ({ width }: Frame): number => Math.min(300, 0.38 * width);

export const columnLabel = (name: string, frame: Frame): string => shortened(name, labelRoom(frame));
