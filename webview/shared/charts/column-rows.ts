import { formatNumber } from '../../../src/core/numbers';
import { CHARACTER_WIDTH, type Frame, labelled, shortened } from './spec';

/** The axis of a chart with one row per column. The columns' names come from the chart's `labels`. */
export const rankAxis = {
  ...labelled,
  title: null,
  ticks: false,
  domain: false,
  grid: false,
  labelLimit: 0,
  labelPadding: 7,
};

export const rankY = { field: 'rank', type: 'ordinal', axis: rankAxis } as const;

/** The maximum number of pixels that a row's label may take. */
export const labelRoom = ({ width }: Frame): number => Math.min(300, 0.38 * width);

/** Long decimals are rounded, since shortening one in the middle would make it read as another number. */
const rounded = (text: string): string =>
  /^-?[\d,]+\.\d{5,}(e[-+]\d+)?$/.test(text) ? formatNumber(Number(text.replaceAll(',', '')), 5) : text;

/** A label such as "sex = male". The name and the value are each shortened only as far as the other needs. */
export function cellLabel(name: string, text: string, frame: Frame): string {
  const room = labelRoom(frame);
  const cell =
    text === ''
      ? ' is missing'
      : ` = ${shortened(rounded(text), Math.max(room / 2, room - CHARACTER_WIDTH * (name.length + 3)))}`;
  return shortened(name, room - CHARACTER_WIDTH * (cell.length - 2)) + cell;
}

export const columnLabel = (name: string, frame: Frame): string => shortened(name, labelRoom(frame));
