import { valueColor } from '../colors';
import { CARD, type Direction, LABEL_HEIGHT, type PlacedNode } from './layout';
import { classParts } from './node-look';
import type { Palette } from './palette';
import { fitText, textWidth } from './text-fit';

/** The thickness of an edge that carries every row. */
const FULL_THICKNESS = 40;
const LEAST_THICKNESS = 1.5;
const LABEL_SIZE = 11.5;

interface EdgeProps {
  child: PlacedNode;
  parent: PlacedNode;
  direction: Direction;
  totalRows: number;
}

/** A band as thick as its share of the rows, striped by class. Two siblings leave their parent side by side. */
export function Edge({ child, parent, direction, totalRows }: EdgeProps) {
  const { rows, outcome, path } = child.node;
  const thickness = Math.max(LEAST_THICKNESS, (FULL_THICKNESS * rows) / totalRows);
  const parentHalf = (FULL_THICKNESS * parent.node.rows) / totalRows / 2;
  const leaves = path.endsWith('L') ? -parentHalf : parentHalf - thickness;
  const down = direction === 'down';
  const [from, to] = down ? [parent.y + CARD.height, child.y] : [parent.x + CARD.width, child.x];
  const start = (down ? parent.x + CARD.width / 2 : parent.y + CARD.height / 2) + leaves;
  const end = (down ? child.x + CARD.width / 2 : child.y + CARD.height / 2) - thickness / 2;
  // Going down, the band runs straight behind the label.
  const straight = down ? to - LABEL_HEIGHT / 2 : to;
  const point = (across: number, along: number) =>
    (down ? [across, along] : [along, across]).map((value) => value.toFixed(1)).join(' ');

  // Bending each side at a different place keeps the band from thinning where it slants.
  const bend = (offset: number) =>
    (from + straight) / 2 + Math.max(-1, Math.min(1, (start - end) / (straight - from))) * (offset - thickness / 2);
  const stripe = (near: number, far: number) =>
    `M${point(start + near, from)}C${point(start + near, bend(near))} ${point(end + near, bend(near))} ` +
    `${point(end + near, straight)}L${point(end + near, to)} ${point(end + far, to)} ${point(end + far, straight)}` +
    `C${point(end + far, bend(far))} ${point(start + far, bend(far))} ${point(start + far, from)}Z`;

  const parts = outcome.kind === 'classes' ? classParts(outcome.counts) : [{ count: rows, color: valueColor }];
  let drawn = 0;
  return (
    <g class="edge" opacity={0.6}>
      {parts.map(({ count, color }) => {
        const near = drawn;
        drawn += (thickness * count) / rows;
        return <path d={stripe(near, drawn)} fill={color} />;
      })}
    </g>
  );
}

/** The answer that leads to a card, drawn above it in the card's coordinates. */
export function EdgeLabel({ label, direction, palette }: { label: string; direction: Direction; palette: Palette }) {
  const text = fitText(label, LABEL_SIZE, CARD.width - 4);
  const style = { 'font-size': LABEL_SIZE, fill: palette.text };
  if (direction === 'right') {
    return (
      <text x={2} y={-5} {...style}>
        {text}
      </text>
    );
  }
  const width = textWidth(text, LABEL_SIZE) + 12;
  return (
    <>
      <rect
        x={(CARD.width - width) / 2}
        y={-LABEL_HEIGHT}
        width={width}
        height={17}
        rx={8.5}
        fill={palette.background}
        stroke={palette.border}
      />
      <text x={CARD.width / 2} y={12.5 - LABEL_HEIGHT} text-anchor="middle" {...style}>
        {text}
      </text>
    </>
  );
}
