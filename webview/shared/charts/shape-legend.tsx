import type { Key } from '../pictures/picture';
import { classShape } from './class-shapes';

interface ShapeLegendProps {
  title: string;
  /** Each key gets the class shape at its index, unless it has its own `glyph`. */
  keys: Key[];
}

/** The same legend for a saved picture. */
export const shapeKeys = ({ title, keys }: ShapeLegendProps): Key[] => [
  { label: title },
  ...keys.map(({ label, color, glyph }, index) => ({ label, color, glyph: glyph ?? classShape(index).glyph })),
];

export const Glyph = ({ index, color, glyph }: { index: number; color?: string; glyph?: string }) => (
  <span style={{ color }} aria-hidden="true">
    {glyph ?? classShape(index).glyph}
  </span>
);

export function ShapeLegend({ title, keys }: ShapeLegendProps) {
  return (
    <ul class="chart-legend" aria-label="Legend">
      <li class="muted">{title}:</li>
      {keys.map(({ label, color, glyph }, index) => (
        <li>
          <Glyph index={index} color={color} glyph={glyph} /> {label}
        </li>
      ))}
    </ul>
  );
}
