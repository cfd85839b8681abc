import type { NodeOutcome } from '../../../src/core/explain/nodes/node-outcome';
import { formatMean, formatStep, predictionInWords } from '../../../src/core/explain/nodes/outcome-words';
import type { VisibleNode, VisibleTree } from '../../../src/core/explain/nodes/visible-tree';
import { formatCount, formatDecimal, formatShare } from '../../../src/core/numbers';
import { plural } from '../../../src/core/words';
import { classShape } from '../charts/class-shapes';
import { fitText, textWidth, wrapText } from '../text-fit';
import { Badges } from './badges';
import { CARD, type Direction } from './layout';
import { classParts, impurityNames, largestFirst, positionIn, predictionColor, type Scale } from './node-look';
import { marksOf, type NodeResult, resultsOf, scoreInWords } from './node-results';
import type { Palette } from './palette';

const PADDING = 8;
const INNER = CARD.width - 2 * PADDING;
const TITLE_SIZE = 12.5;
const LONG_TITLE_SIZE = 11;
const BOLD_WIDENING = 1.16;
/** Allows for the widest fonts, such as Linux's, since two numbers that touched would read as one. */
const FONT_WIDENING = 1.1;
const SMALL = 10.5;
const BAR = { y: 31, height: 8 };
const LINES = [52, 67, 80];
/** Up to this many classes, a card lists every count. */
const FEW_CLASSES = 3;

interface CardProps {
  tree: VisibleTree;
  node: VisibleNode;
  scale: Scale;
  palette: Palette;
}

export function Card({ tree, node, scale, palette }: CardProps) {
  const { question, outcome, rows, impurity } = node;
  const color = predictionColor(outcome, scale);
  const prediction =
    outcome.kind === 'number'
      ? outcome.adds
        ? formatStep(outcome.mean)
        : `≈ ${formatMean(outcome)}`
      : predictionInWords(tree.target, node);
  const title = question ? `${question.title ?? question.column}?` : prediction;
  const marks = marksOf(tree, node);
  const isDoubtful = marks.some(({ isWarning }) => isWarning);
  return (
    <>
      <rect
        class="card"
        {...CARD}
        rx={6}
        fill={palette.card}
        stroke={question ? palette.border : color}
        stroke-dasharray={isDoubtful ? '4 3' : undefined}
      />
      {!question && <rect {...CARD} rx={6} fill={color} opacity={0.16} />}
      <Title text={title} palette={palette} />
      {outcome.kind === 'classes' ? (
        <Classes
          labels={tree.target.classes}
          counts={outcome.counts}
          rows={rows}
          impurity={`${impurityNames[tree.criterion]} ${formatDecimal(impurity, 2)}`}
          palette={palette}
        />
      ) : (
        <Spread outcome={outcome} isRate={tree.target.exposure !== undefined} scale={scale} palette={palette} />
      )}
      {outcome.kind === 'number' && outcome.adds ? (
        <text x={PADDING} y={LINES[1]} font-size={SMALL} fill={palette.muted}>
          {plural(rows, 'row')}
        </text>
      ) : (
        <Results results={resultsOf(tree, node)} palette={palette} />
      )}
      <Badges marks={marks} palette={palette} />
    </>
  );
}

/** One line for training rows and one for held-out rows, in the fullest wording that fits both. */
function Results({ results, palette }: { results: NodeResult[]; palette: Palette }) {
  const counted = ({ shortName, rows }: NodeResult) => `${shortName} ${formatCount(rows)}`;
  const brief = ({ rows, counts, score }: NodeResult) => (rows > 0 && counts.length === 0 ? `±${score}` : score);
  const fits = (words: typeof brief) =>
    results.every((result) => textWidth(`${counted(result)} ${words(result)}`, SMALL * FONT_WIDENING) <= INNER);
  const scored = results[0].counts.length > 0 && fits(scoreInWords) ? scoreInWords : brief;
  return (
    <g font-size={SMALL}>
      {results.map((result, line) => (
        <>
          <text x={PADDING} y={LINES[line + 1]} fill={palette.muted}>
            {fits(brief) ? counted(result) : result.shortName}
          </text>
          <text x={PADDING + INNER} y={LINES[line + 1]} text-anchor="end" fill={palette.text}>
            {scored(result)}
          </text>
        </>
      ))}
    </g>
  );
}

function Title({ text, palette }: { text: string; palette: Palette }) {
  const isShort = textWidth(text, TITLE_SIZE * BOLD_WIDENING) <= INNER + 2;
  const lines = isShort ? [text] : wrapText(text, LONG_TITLE_SIZE * BOLD_WIDENING, INNER + 2);
  return (
    <text font-size={isShort ? TITLE_SIZE : LONG_TITLE_SIZE} font-weight={600} fill={palette.text}>
      {lines.map((line, index) => (
        <tspan x={PADDING} y={lines.length === 1 ? 21 : 14 + 12 * index}>
          {line}
        </tspan>
      ))}
    </text>
  );
}

function Classes(props: { labels: string[]; counts: number[]; rows: number; impurity: string; palette: Palette }) {
  const { labels, counts, rows, impurity, palette } = props;
  const parts = classParts(counts);
  const keyWidth = (text: string) => 16 + textWidth(text, SMALL);
  const everyCount = parts.map((part) => ({ ...part, text: formatCount(part.count) }));
  const [top] = largestFirst(parts);
  const share = formatShare(top.count, rows);
  const topClass = `${fitText(labels[top.index], SMALL, INNER - keyWidth(share))} ${share}`;
  const allFit = everyCount.reduce((width, { text }) => width + keyWidth(text), 0) <= INNER + 8;
  const keys = counts.length <= FEW_CLASSES && allFit ? everyCount : [{ ...top, text: topClass }];

  let barEnd = PADDING;
  let keysEnd = PADDING;
  return (
    <>
      {parts.map(({ count, color }) => {
        const width = (INNER * count) / rows;
        barEnd += width;
        return <rect x={barEnd - width} width={width} {...BAR} fill={color} />;
      })}
      {keys.map(({ index, color, text }) => {
        const x = keysEnd;
        keysEnd += keyWidth(text);
        return (
          <>
            <text x={x + 4} y={LINES[0] - 1} font-size={SMALL} text-anchor="middle" fill={color}>
              {classShape(index).glyph}
            </text>
            <text x={x + 10} y={LINES[0]} font-size={SMALL} fill={palette.text}>
              {text}
            </text>
          </>
        );
      })}
      {keysEnd + textWidth(` ${impurity} `, SMALL) <= PADDING + INNER && (
        <text x={PADDING + INNER} y={LINES[0]} font-size={SMALL} text-anchor="end" fill={palette.muted}>
          {impurity}
        </text>
      )}
    </>
  );
}

function Spread({
  outcome,
  isRate,
  scale,
  palette,
}: {
  outcome: Extract<NodeOutcome, { kind: 'number' }>;
  isRate: boolean;
  scale: Scale;
  palette: Palette;
}) {
  const { mean, spread } = outcome;
  const color = predictionColor(outcome, scale);
  const x = (value: number) => PADDING + INNER * positionIn(scale.bars, value);
  const middle = BAR.y + BAR.height / 2;
  return (
    <>
      <path d={`M${PADDING} ${middle}h${INNER}`} stroke={palette.border} />
      <rect
        x={x(mean - spread)}
        width={x(mean + spread) - x(mean - spread)}
        {...BAR}
        rx={BAR.height / 2}
        fill={color}
        opacity={0.45}
      />
      <circle cx={x(mean)} cy={middle} r={4} fill={color} stroke={palette.card} />
      <text x={PADDING} y={LINES[0]} font-size={SMALL} fill={palette.text}>
        {fitText(
          outcome.adds
            ? `adds ${formatStep(mean)}`
            : `${isRate ? 'rate' : outcome.isMedian ? 'median' : 'mean'} ${formatMean(outcome)}`,
          SMALL,
          INNER,
        )}
      </text>
    </>
  );
}

/** A minus on an open node and a plus on a closed one, where its edges leave. */
export function Toggle({ open, direction, palette }: { open: boolean; direction: Direction; palette: Palette }) {
  const [x, y] = direction === 'down' ? [CARD.width / 2, CARD.height + 4] : [CARD.width + 3, CARD.height / 2];
  return (
    <g class={open ? 'toggle toggle-open' : 'toggle'} transform={`translate(${x} ${y})`}>
      <circle r={12} fill="none" pointer-events="all" />
      <circle r={7.5} fill={palette.background} stroke={palette.muted} />
      <path d={open ? 'M-3.5 0h7' : 'M-3.5 0h7M0 -3.5v7'} stroke={palette.text} stroke-width={1.3} />
    </g>
  );
}
