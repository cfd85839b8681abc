import '../../../../media/styles/inspector.css';
import { useState } from 'preact/hooks';
import { formatStep, predictionInWords } from '../../../../src/core/explain/nodes/outcome-words';
import type { VisibleNode, VisibleTree } from '../../../../src/core/explain/nodes/visible-tree';
import { formatCount, formatShare } from '../../../../src/core/numbers';
import { Button, Dimmed, IconButton, JobStatus } from '../../../shared/components';
import { useIsSavedModel } from '../../../shared/host';
import { showRows } from '../../../shared/selection';
import { useFeatures } from '../../../shared/use-features';
import { useJob } from '../../../shared/use-job';
import type { ViewProps } from '../../../shared/view';
import { ColumnCuts } from './column-cuts';
import { NodeResults } from './node-results';
import { RunnerUpTable } from './runner-up-table';
import type { Editing } from './use-edits';

interface InspectorProps extends Omit<ViewProps, 'change'> {
  tree: VisibleTree;
  treeIndex: number;
  node: VisibleNode;
  /** Null unless the tree can be edited, which rules out forests, boosted trees and saved models. */
  editing: Editing | null;
  onClose: () => void;
}

/** Shows one node's rows, its scores, and the other splits that it could have made. */
export function Inspector({ experiment, summary, tree, treeIndex, node, editing, onClose }: InspectorProps) {
  const { path, question, rule } = node;
  const place = { experiment, tree: treeIndex, path };
  const hasData = !useIsSavedModel();
  // A boosted tree fits the errors of earlier rounds, so charts of splits on the target do not apply to it.
  const step = node.outcome.kind === 'number' && node.outcome.adds ? formatStep(node.outcome.mean) : null;
  const splits = useJob('nodeSplits', hasData && node.impurity > 0 ? place : null);
  const runnerUps = node.impurity > 0 ? splits.result : null;
  const [picked, setPicked] = useState<string | null>(null);
  const { choices } = useFeatures(hasData ? experiment : null, summary);
  const inFileOrder = choices?.toSorted(
    (a, b) => summary.features.indexOf(a.column) - summary.features.indexOf(b.column),
  );
  const features = [
    ...new Set([
      ...(inFileOrder ?? []).map(({ name }) => name),
      ...(question ? [question.column] : []),
      ...(runnerUps?.candidates ?? []).map((candidate) => candidate.column),
    ]),
  ];
  const column =
    picked !== null && features.includes(picked) ? picked : (question?.column ?? runnerUps?.candidates.at(0)?.column);
  const force = editing && editing.make;

  return (
    <section class="inspector" aria-label="Node" tabindex={-1} onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <div class="inspector-head">
        <h2>
          {question
            ? `Splits on ${question.column}`
            : step
              ? `Adds ${step}`
              : `Predicts ${predictionInWords(tree.target, node)}`}
        </h2>
        <div class="inspector-actions">
          {hasData && (
            <Button kind="quiet" icon="go-to-file" onClick={() => showRows({ kind: 'node', tree: treeIndex, path })}>
              Show rows
            </Button>
          )}
          {editing && question && (
            <Button kind="quiet" icon="trash" onClick={() => editing.make({ path })}>
              Prune here
            </Button>
          )}
          {editing && tree.edited.includes(path) && (
            <Button kind="quiet" icon="discard" onClick={() => editing.remove(path)}>
              Remove edit
            </Button>
          )}
        </div>
        <IconButton icon="close" label="Close the node" onClick={onClose} />
      </div>
      <p>
        {rule.length === 0
          ? step
            ? "All rows of this tree's sample."
            : 'All training rows.'
          : `${formatShare(node.rows, tree.nodes[0].rows)} of ${step ? "this tree's" : 'training'} rows, where`}
      </p>
      <ul aria-label="Rule">
        {rule.map((clause) => (
          <li>{clause}</li>
        ))}
      </ul>
      {step ? (
        <p>
          {question ? `The leaves below add ${step} on average` : `It adds ${step}`} for {formatCount(node.rows)} of the
          rows that this tree drew, to correct what the model so far gets wrong about them.
        </p>
      ) : (
        <NodeResults tree={tree} node={node} />
      )}
      {!step && node.impurity === 0 && (
        <p class="muted">These training rows all agree, so no split could improve on it.</p>
      )}
      {runnerUps?.columns === 0 && <p class="muted">No column can split these rows.</p>}
      {editing && column !== undefined && editing.depth === path.length && (
        <p class="muted">A split here raises the depth of the whole tree to {path.length + 1}.</p>
      )}
      {hasData && !step && column !== undefined && (
        <ColumnCuts
          place={place}
          summary={summary}
          column={column}
          features={features}
          onColumn={setPicked}
          force={force}
        />
      )}
      <JobStatus job={splits} label="Comparing splits" />
      {runnerUps && runnerUps.columns > 0 && (
        <Dimmed when={splits.stale}>
          <RunnerUpTable
            runnerUps={runnerUps}
            node={node}
            settings={summary.settings}
            onColumn={setPicked}
            onForce={force && ((name) => force({ path, column: name }))}
          />
        </Dimmed>
      )}
    </section>
  );
}
