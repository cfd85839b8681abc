import { CARD } from './layout';
import type { Mark } from './node-results';
import type { Palette } from './palette';
import { textWidth } from '../text-fit';

const SIZE = 9.5;
const HEIGHT = 13;
const GAP = 2;
/** Dark text on these reads in every theme and on paper. */
const COLORS = { warning: '#f5c542', edit: '#a8d4ff', text: '#1f1f1f' };

/** Draws a card's marks as badges along its lower edge, from right to left. */
export function Badges({ marks, palette }: { marks: Mark[]; palette: Palette }) {
  let x = CARD.width - GAP;
  return (
    <>
      {marks.map(({ label, isWarning }) => {
        const text = isWarning ? `! ${label}` : label;
        const width = textWidth(text, SIZE) + 11;
        x -= width + GAP;
        return (
          <g class="badge" transform={`translate(${x} ${CARD.height - 4})`}>
            <rect
              width={width}
              height={HEIGHT}
              rx={HEIGHT / 2}
              fill={isWarning ? COLORS.warning : COLORS.edit}
              stroke={palette.background}
            />
            <text x={width / 2} y={10} font-size={SIZE} text-anchor="middle" fill={COLORS.text}>
              {text}
            </text>
          </g>
        );
      })}
    </>
  );
}
