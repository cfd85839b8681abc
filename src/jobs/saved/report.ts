import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { InputError } from '../../core/errors';
import { MOST_HONEST_FIRST } from '../../core/evaluate/score-words';
import type { ExperimentInput } from '../../core/experiment';
import { permutationImportance } from '../../core/explain/importance/permutation';
import { heldOutRows } from '../../core/explain/nodes/held-out';
import { visibleTree } from '../../core/explain/nodes/visible-tree';
import { typicalTree } from '../../core/explain/sentences';
import { type Facts, methodsOf } from '../../core/report/facts';
import { reportParagraph } from '../../core/report/paragraph';
import { reportScores } from '../../core/report/scores';
import { repeatedOn, scoredOn, scoredSets } from '../../core/train/scored-rows';
import { treeContext } from '../explain/tree-view';
import type { Job, StepContext } from '../job';
import { evaluate } from '../train/evaluate';
import { verdictOn } from '../train/verdict';
import type { RenderReport, ReportData } from './report-data';
import { sessionModel } from './session-model';

type Input = { experiment: ExperimentInput };

/** As much of a tree as can be read on a page. */
const PAGE_ROOM = { levels: 4, ends: 8 };

async function gatherFacts({ experiment }: Input, { session, runner }: StepContext): Promise<Facts> {
  const run = await session.run(experiment, runner);
  const [rowSet] = MOST_HONEST_FIRST.filter((set) => scoredSets(run).includes(set));
  return {
    ...methodsOf(run, basename(session.source.name)),
    scores: reportScores(run.problem, rowSet, await scoredOn(run, rowSet, runner)),
    repeated: await repeatedOn(run, runner),
    verdict: await verdictOn(run, runner),
    importance: await permutationImportance(run, runner),
  };
}

export async function gatherReport({ experiment }: Input, context: StepContext): Promise<ReportData> {
  const facts = await gatherFacts({ experiment }, context);
  const run = await context.session.run(experiment, context.runner);
  const index = typicalTree(run.fit.forest);
  return {
    ...facts,
    evaluation: await evaluate({ experiment, rowSet: facts.scores.rowSet }, { ...context, partial: () => {} }),
    tree: { index, top: visibleTree(treeContext(run), run.tree(index), { room: PAGE_ROOM }, heldOutRows(run, index)) },
  };
}

/** The renderer includes Vega, so it is a separate bundle beside the worker's, loaded only when a report is made. */
export function renderReport(data: ReportData, workerScript: string): Promise<string> {
  const renderer = createRequire(workerScript)('./report.cjs') as { reportHtml: RenderReport };
  return renderer.reportHtml(data);
}

/** The experiment is null where the session's file is a saved model. */
type ReportJob = Job<{ experiment: ExperimentInput | null }, string>;

async function savedReport(context: StepContext): Promise<ReportData> {
  const report = (await sessionModel(context)).summary?.report;
  if (!report) throw new InputError('The model file holds no report; train and save the model again.');
  return report;
}

export const reportText: ReportJob = async ({ experiment }, context) =>
  reportParagraph(await (experiment ? gatherFacts({ experiment }, context) : savedReport(context)));

export const reportHtml: ReportJob = async ({ experiment }, context) =>
  renderReport(
    await (experiment ? gatherReport({ experiment }, context) : savedReport(context)),
    context.session.options.workerScript,
  );
