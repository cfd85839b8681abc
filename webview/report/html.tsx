import { renderToString } from 'preact-render-to-string';
import { resetSVGDefIds } from 'vega';
import { repeatedSentence } from '../../src/core/evaluate/score-words';
import { verdictTitle } from '../../src/core/evaluate/verdict';
import { hasManyTrees, KINDS, kindTitle } from '../../src/core/kinds';
import { formatCount } from '../../src/core/numbers';
import { reportParagraph } from '../../src/core/report/paragraph';
import { scoredRows } from '../../src/core/report/result-sentences';
import { plural } from '../../src/core/words';
import type { RenderReport, ReportData } from '../../src/jobs/saved/report-data';
import { layOut } from '../shared/diagram/layout';
import { treePicture } from '../shared/diagram/tree-picture';
import { paper } from '../shared/pictures/paper';
import { chartPicture, type Picture } from '../shared/pictures/picture';
import { chartSvg } from './chart-svg';
import { type Figure, figuresOf } from './figures';
import { style } from './style';
import { ClassTable, ScoreTable } from './tables';
import { inEditorWords } from '../../src/core/wording';

const WIDTHS = { half: 424, wide: 720 };
/** A tree that is broader than this is drawn left to right, so that it need not shrink to fit. */
const BROADEST_TREE = 960;

type Drawn = Omit<Figure, 'spec'> & { picture: Picture };

function treeFigure({ tree: { index, top }, settings }: ReportData): Drawn {
  const down = layOut(top.nodes, 'down');
  const nodes = 2 * top.leaves - 1;
  return {
    title: KINDS[settings.kind].hasRounds
      ? `Tree ${index + 1}, a step of the ${plural(settings.trees, 'round')}`
      : hasManyTrees(settings.kind)
        ? `Tree ${index + 1} of ${formatCount(settings.trees)}`
        : 'The tree',
    notes: [
      'Bands are as thick as their share of training rows.',
      top.nodes.length < nodes
        ? `${top.nodes.length} of ${plural(nodes, 'node')} are shown; a plus marks where the tree goes on.`
        : null,
    ],
    picture: treePicture(top, down.bounds.width <= BROADEST_TREE ? down : layOut(top.nodes, 'right')),
  };
}

function Illustration({ title, notes, wide, picture }: Drawn) {
  const caption = renderToString(
    <figcaption>
      <strong>{title}.</strong> <span>{notes.filter(Boolean).join(' ')}</span>
    </figcaption>,
  );
  return <figure class={wide ? 'wide' : undefined} dangerouslySetInnerHTML={{ __html: picture.svg + caption }} />;
}

function Report({ data, charts }: { data: ReportData; charts: Drawn[] }) {
  const { target, file, settings, scores, evaluation, notices } = data;
  const title = `Predicting ${target.name}`;
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        <h1>{title}</h1>
        <p class="muted">
          {kindTitle(settings.kind)} · {file}
        </p>
        <h2>Methods and results</h2>
        <p>{reportParagraph(data)}</p>
        <h2>Scores</h2>
        {data.repeated && <p>{repeatedSentence(data.repeated)}</p>}
        <p class="muted">
          From {scoredRows(scores)}. The baseline uses no variables, and training scores are too optimistic.
        </p>
        <ScoreTable {...data} />
        {evaluation.task === 'classification' && <ClassTable {...evaluation} />}
        {evaluation.verdict && (
          <p>
            <strong>{verdictTitle(evaluation.verdict)}.</strong> {evaluation.verdict.message}
          </p>
        )}
        {notices.length > 0 && (
          <>
            <h2>Notices</h2>
            <ul>
              {notices.map(({ severity, ...wording }) => (
                <li>
                  {severity === 'warning' && <strong>Warning: </strong>}
                  {inEditorWords(wording)}
                </li>
              ))}
            </ul>
          </>
        )}
        <h2>Charts</h2>
        <div class="figures">
          {charts.map((chart) => (
            <Illustration {...chart} />
          ))}
        </div>
        <h2>Tree</h2>
        <Illustration {...treeFigure(data)} />
      </body>
    </html>
  );
}

/** One page with no script and no outside resource. The same data always gives the same text. */
export const reportHtml: RenderReport = async (data) => {
  resetSVGDefIds();
  const charts: Drawn[] = [];
  for (const { spec, ...figure } of figuresOf(data)) {
    const svg = await chartSvg(spec({ theme: paper, width: figure.wide ? WIDTHS.wide : WIDTHS.half }));
    charts.push({ ...figure, picture: chartPicture(figure.title, svg) });
  }
  return `<!doctype html>\n${renderToString(<Report data={data} charts={charts} />)}\n`;
};
