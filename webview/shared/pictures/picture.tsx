import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { fitText, textWidth } from '../text-fit';
import type { Size } from '../use-size';
import { paper } from './paper';

/** An SVG document that needs no style sheet, script or font file. */
export interface Picture extends Size {
  svg: string;
}

/** An entry of a legend. Without a colour it is a plain note. */
export interface Key {
  label: string;
  color?: string;
  /** The shape of the key's marks, which then takes the place of the coloured square. */
  glyph?: string;
}

const MARGIN = 12;
const KEY = { size: 12, line: 18, swatch: 14, gap: 14, widest: 320 };
const LEAST_LEGEND_WIDTH = 360;
/** A data file may hold characters that XML forbids even when escaped. */
// eslint-disable-next-line no-control-regex
const NOT_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

function placeKeys(keys: Key[], room: number) {
  let [x, line] = [0, 0];
  return keys.map(({ label, color, glyph }) => {
    const text = fitText(label, KEY.size, KEY.widest);
    const width = (color ? KEY.swatch : 0) + textWidth(text, KEY.size);
    if (x > 0 && x + width > room) [x, line] = [0, line + 1];
    const placed = { text, color, glyph, x, y: line * KEY.line };
    x += width + KEY.gap;
    return placed;
  });
}

/** Puts a drawing of this size on a white background, below its legend. */
export function picture(label: string, size: Size, keys: Key[], drawing: ComponentChildren): Picture {
  const room = Math.max(size.width, keys.length > 0 ? LEAST_LEGEND_WIDTH : 0);
  const placed = placeKeys(keys, room);
  const top = placed.length > 0 ? placed[placed.length - 1].y + KEY.line + MARGIN : 0;
  const [width, height] = [room, top + size.height].map((length) => Math.ceil(length) + 2 * MARGIN);
  const svg = renderToString(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
      role="img"
      aria-label={label}
      font-family={paper.font}
    >
      <rect x={-MARGIN} y={-MARGIN} width={width} height={height} fill={paper.background} />
      {placed.map(({ text, color, glyph, x, y }) => (
        <g transform={`translate(${x.toFixed(1)} ${y})`}>
          {color && !glyph && <rect y={2} width={10} height={10} rx={2} fill={color} />}
          {color && glyph && (
            <text y={11} font-size={KEY.size} fill={color}>
              {glyph}
            </text>
          )}
          <text x={color ? KEY.swatch : 0} y={11} font-size={KEY.size} fill={color ? paper.text : paper.muted}>
            {text}
          </text>
        </g>
      ))}
      <g transform={`translate(0 ${top})`}>{drawing}</g>
    </svg>,
  );
  return { svg: svg.replace(NOT_XML, '\ufffd').replaceAll(']]>', ']]&gt;'), width, height };
}

/** `svg` is as Vega writes it, with its text escaped and its size on the root. */
export function chartPicture(label: string, svg: string, keys: Key[] = []): Picture {
  const [width, height] = [/ width="([\d.]+)"/, / height="([\d.]+)"/].map((size) => Number(size.exec(svg)?.[1]));
  return picture(label, { width, height }, keys, <g dangerouslySetInnerHTML={{ __html: svg }} />);
}
