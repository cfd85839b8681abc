import type { Key } from '../pictures/picture';
import { classShape } from './class-shapes';

interface ShapeLegendProps {
  title: string;
  /** In the order of the shapes. */
  keys: Key[];
}

/** The same legend for a saved picture. */
export const shapeKeys = ({ title, keys }: ShapeLegendProps): Key[] => [
  { label: title },
  ...keys.map(({ label, color }, index) => ({ label: `${classShape(index).glyph} ${label}`, color })),
];

export const Glyph = ({ index, color }: { index: number; color?: string }) => (
  <span style={{ color }} aria-hidden="true">
    {classShape(index).glyph}
  </span>
);

export function ShapeLegend({ title, keys }: ShapeLegendProps) {
  return (
    <ul class="chart-legend" aria-label="Legend">
      <li class="muted">{title}:</li>
      {keys.map(({ label, color }, index) => (
        <li>
          <Glyph index={index} color={color} /> {label}
        </li>
      ))}
    </ul>
  );
}
