import type { VisibleNode } from '../../../src/core/explain/nodes/visible-tree';
import { CARD, type Direction, LABEL_HEIGHT, type PlacedNode } from './layout';
import { classParts, predictionColor, type Scale } from './node-look';
import type { Palette } from './palette';
import { fitText, textWidth } from '../text-fit';

/** The thickness of an edge that carries every row. */
const FULL_THICKNESS = 40;
const LEAST_THICKNESS = 1.5;
const MOST_STRIPES = 6;
const MIXED_COLOR = '#909090';
const LABEL_SIZE = 11.5;
const LEAST_LABEL_SIZE = 8;

interface EdgeProps {
  child: PlacedNode;
  parent: PlacedNode;
  direction: Direction;
  totalRows: number;
  scale: Scale;
}

/** Many thin stripes would blur together, so with many classes the small ones merge into one grey stripe. */
function stripesOf({ outcome, rows }: VisibleNode, scale: Scale): { count: number; color: string }[] {
  if (outcome.kind === 'number') return [{ count: rows, color: predictionColor(outcome, scale) }];
  const parts = classParts(outcome.counts);
  if (parts.length <= MOST_STRIPES) return parts;
  const large = parts.filter(({ count }) => count > rows / (2 * MOST_STRIPES));
  return [...large, { count: large.reduce((rest, { count }) => rest - count, rows), color: MIXED_COLOR }];
}

/** A band as thick as its share of the rows, striped by class. Two siblings leave their parent side by side. */
export function Edge({ child, parent, direction, totalRows, scale }: EdgeProps) {
  const { rows, path } = child.node;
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

  let drawn = 0;
  return (
    <g class="edge" opacity={0.7}>
      {stripesOf(child.node, scale).map(({ count, color }) => {
        const near = drawn;
        drawn += (thickness * count) / rows;
        return <path d={stripe(near, drawn)} fill={color} />;
      })}
    </g>
  );
}

/** The answer that leads to a card, drawn above it in the card's coordinates. */
export function EdgeLabel({ label, direction, palette }: { label: string; direction: Direction; palette: Palette }) {
  // Shrink the font before truncating, since a truncated threshold would mislead.
  const size = Math.max(LEAST_LABEL_SIZE, Math.min(LABEL_SIZE, Math.floor((CARD.width - 6) / textWidth(label, 1))));
  const text = fitText(label, size, CARD.width - 4);
  const style = { 'font-size': size, fill: palette.text };
  if (direction === 'right') {
    return (
      <text x={2} y={-5} {...style}>
        {text}
      </text>
    );
  }
  const width = textWidth(text, size) + 12;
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
