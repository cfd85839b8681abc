import { formatShare, predictionInWords } from '../../src/core/explain/outcome-words';
import type { VisibleNode, VisibleTree } from '../../src/core/explain/visible-tree';
import { formatCount, formatNumber, plural } from '../../src/core/words';
import { valueColor } from '../colors';
import { CARD, type Direction } from './layout';
import { classParts, impurityNames, largestFirst, predictionColor } from './node-look';
import type { Palette } from './palette';
import { fitText, textWidth } from './text-fit';

const PADDING = 8;
const INNER = CARD.width - 2 * PADDING;
const TITLE_SIZE = 12;
const BOLD_WIDENING = 1.06;
const SMALL = 10.5;
const BAR = { y: 24, height: 8 };
const LINES = [47, 62];
/** Up to this many classes, a card lists every count. */
const FEW_CLASSES = 3;

/** The values at the two ends of every regression card's bar. */
export type Scale = [number, number];

interface CardProps {
  tree: VisibleTree;
  node: VisibleNode;
  scale: Scale;
  palette: Palette;
}

export function Card({ tree, node, scale, palette }: CardProps) {
  const { question, outcome, rows, impurity } = node;
  const color = predictionColor(outcome);
  const title = question ? question.column : predictionInWords(tree.target, node);
  const rowsText = plural(rows, 'row');
  const impurityText = outcome.kind === 'classes' ? `${impurityNames[tree.criterion]} ${impurity.toFixed(2)}` : '';
  const crowded = textWidth(`${rowsText} ${impurityText}`, SMALL) > INNER + 4;
  const tint = outcome.kind === 'number' ? 0.06 + 0.3 * shareOf(outcome.mean, scale) : 0.16;
  return (
    <>
      <rect class="card" {...CARD} rx={6} fill={palette.card} stroke={question ? palette.border : color} />
      {!question && <rect {...CARD} rx={6} fill={color} opacity={tint} />}
      <text x={PADDING} y={17} font-size={TITLE_SIZE} font-weight={600} fill={palette.text}>
        {fitText(title, TITLE_SIZE * BOLD_WIDENING, INNER + 4)}
      </text>
      {outcome.kind === 'classes' ? (
        <Classes labels={tree.target.classes} counts={outcome.counts} rows={rows} palette={palette} />
      ) : (
        <Spread mean={outcome.mean} spread={outcome.spread} scale={scale} palette={palette} />
      )}
      <text x={PADDING} y={LINES[1]} font-size={SMALL} fill={palette.muted}>
        {crowded ? formatCount(rows) : rowsText}
      </text>
      <text x={PADDING + INNER} y={LINES[1]} font-size={SMALL} text-anchor="end" fill={palette.muted}>
        {impurityText}
      </text>
    </>
  );
}

function Classes(props: { labels: string[]; counts: number[]; rows: number; palette: Palette }) {
  const { labels, counts, rows, palette } = props;
  const parts = classParts(counts);
  const keyWidth = (text: string) => 16 + textWidth(text, SMALL);
  const everyCount = parts.map(({ color, count }) => ({ color, text: formatCount(count) }));
  const [top] = largestFirst(parts);
  const share = formatShare(top.count, rows);
  const topClass = `${fitText(labels[top.index], SMALL, INNER - keyWidth(share))} ${share}`;
  const allFit = everyCount.reduce((width, { text }) => width + keyWidth(text), 0) <= INNER + 8;
  const keys = counts.length <= FEW_CLASSES && allFit ? everyCount : [{ color: top.color, text: topClass }];

  let barEnd = PADDING;
  let keysEnd = PADDING;
  return (
    <>
      {parts.map(({ count, color }) => {
        const width = (INNER * count) / rows;
        barEnd += width;
        return <rect x={barEnd - width} width={width} {...BAR} fill={color} />;
      })}
      {keys.map(({ color, text }) => {
        const x = keysEnd;
        keysEnd += keyWidth(text);
        return (
          <>
            <rect x={x} y={LINES[0] - 7.5} width={7} height={7} rx={1.5} fill={color} />
            <text x={x + 10} y={LINES[0]} font-size={SMALL} fill={palette.text}>
              {text}
            </text>
          </>
        );
      })}
    </>
  );
}

const shareOf = (value: number, [from, to]: Scale) => (to > from ? (value - from) / (to - from) : 0.5);

function Spread({ mean, spread, scale, palette }: { mean: number; spread: number; scale: Scale; palette: Palette }) {
  const x = (value: number) => PADDING + INNER * shareOf(value, scale);
  const middle = BAR.y + BAR.height / 2;
  const figures = `${formatNumber(mean)} ± ${formatNumber(spread, 3)}`;
  return (
    <>
      <path d={`M${PADDING} ${middle}h${INNER}`} stroke={palette.border} />
      <rect
        x={x(mean - spread)}
        width={x(mean + spread) - x(mean - spread)}
        {...BAR}
        rx={BAR.height / 2}
        fill={valueColor}
        opacity={0.45}
      />
      <circle cx={x(mean)} cy={middle} r={4} fill={valueColor} stroke={palette.card} />
      <text x={PADDING} y={LINES[0]} font-size={SMALL} fill={palette.text}>
        {textWidth(`mean ${figures}`, SMALL) <= INNER + 4 ? `mean ${figures}` : fitText(figures, SMALL, INNER)}
      </text>
    </>
  );
}

/** A minus on an open node and a plus on a closed one, where its edges leave. */
export function Toggle({ open, direction, palette }: { open: boolean; direction: Direction; palette: Palette }) {
  const [x, y] = direction === 'down' ? [CARD.width / 2, CARD.height + 1] : [CARD.width + 1, CARD.height / 2];
  return (
    <g class={open ? 'toggle toggle-open' : 'toggle'} transform={`translate(${x} ${y})`}>
      <circle r={7.5} fill={palette.background} stroke={palette.muted} />
      <path d={open ? 'M-3.5 0h7' : 'M-3.5 0h7M0 -3.5v7'} stroke={palette.text} stroke-width={1.3} />
    </g>
  );
}
