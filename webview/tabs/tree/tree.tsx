import { useLayoutEffect, useRef } from 'preact/hooks';
import '../../../media/styles/tree.css';
import { hasManyTrees, hasSetting, KINDS } from '../../../src/core/kinds';
import { formatCount } from '../../../src/core/numbers';
import type { Target } from '../../../src/core/prepare/target/target';
import { plural } from '../../../src/core/words';
import { Glyph } from '../../shared/charts/shape-legend';
import { classColor } from '../../shared/colors';
import { Dimmed, IconButton, JobStatus, Ramp } from '../../shared/components';
import { Diagram } from '../../shared/diagram/diagram';
import { type Direction, directionFor, roomIn } from '../../shared/diagram/layout';
import { lastLevel, nextLevel, NO_CHOICES, withChoice } from '../../shared/diagram/opening';
import { cursorLine, useIsSavedModel, useSavedState, visitedLine } from '../../shared/host';
import { selectedRows, showRows, useCursorRow } from '../../shared/selection';
import { useJob } from '../../shared/use-job';
import { useSize } from '../../shared/use-size';
import type { ViewProps } from '../../shared/view';
import { EditBar } from './inspector/edit-bar';
import { Inspector } from './inspector/inspector';
import { useEdits } from './inspector/use-edits';
import { RoundPicker, TreePicker } from './pickers';
import { SplitPane } from './split-pane';
import { perUnit } from '../../../src/core/explain/nodes/outcome-words';

export function TreeView(props: ViewProps) {
  const { experiment, summary } = props;
  const [canvas, size] = useSize();
  const [picked, setPicked] = useSavedState('tree.index', 0);
  const [turned, setTurned] = useSavedState<Direction | null>('tree.direction', null);
  const { hasRounds } = KINDS[summary.model.kind];
  // The trees per round are known once a tree arrives. An index past the last round moves to that round, with the same
  // class and member.
  const perRound = useRef(1);
  const index = Math.min(picked, (summary.model.trees - 1) * perRound.current + (picked % perRound.current));

  // Expanded nodes are remembered for one tree only, but survive a change of depth.
  const subject = JSON.stringify([summary.target, summary.model.kind, index]);
  const [saved, save] = useSavedState('tree.choices', { subject, choices: NO_CHOICES });
  const choices = saved.subject === subject ? saved.choices : NO_CHOICES;
  const choose = (paths: string[], open: boolean) => save({ subject, choices: withChoice(choices, paths, open) });

  const [chosen, setChosen] = useSavedState<{ subject: string; path: string } | null>('tree.selected', null);
  const wanted = chosen?.subject === subject ? chosen.path : null;
  const select = (path: string | null) => setChosen(path === null ? null : { subject, path });
  const editing = useEdits(props);
  const isSaved = useIsSavedModel();
  const isEditable = hasSetting(summary.model.kind, 'edits') && !isSaved;
  const cursorRow = useCursorRow();
  // Inspecting a node puts the cursor on one of its rows, whose path must not unfold the tree or fade the rest.
  const isVisiting = cursorLine.use()?.line === visitedLine.get()?.line && wanted !== null;
  const row = isVisiting ? null : cursorRow;

  const direction = turned ?? (size ? directionFor(size) : 'down');
  // Keep the inspected node's parent expanded, even though the inspector shrinks the diagram.
  const opened = wanted ? [...choices.opened, wanted.slice(0, -1)] : choices.opened;
  const job = useJob(
    isSaved ? 'savedTree' : 'treeView',
    size && { experiment, tree: index, row, opening: { room: roomIn(size, direction), ...choices, opened } },
  );
  const tree = job.result;
  if (tree) perRound.current = tree.treesPerRound;
  const selected = tree?.nodes.findLast(({ path }) => wanted?.startsWith(path));
  const rowEnd = tree?.nodes.find(({ path }) => path === tree.rowPath);
  const lightRows = (path: string | null) => showRows(path === null ? null : { kind: 'node', tree: index, path });
  const inspect = (path: string | null) => {
    select(path);
    if (path !== null) lightRows(path);
  };
  const pick = (next: number) => {
    select(null);
    setPicked(next);
  };
  // Keep the highlighted rows in step with the inspected node when it changes or disappears.
  const isSettled = wanted === null || (tree !== null && !job.stale);
  useLayoutEffect(() => {
    const lit = selectedRows.get();
    if (isSettled && lit?.kind === 'node' && lit.path !== selected?.path) lightRows(selected?.path ?? null);
  }, [isSettled, selected?.path]);
  const close = () => {
    select(null);
    canvas.current?.querySelector('svg')?.focus();
  };
  const [more, fewer] = tree ? [nextLevel(tree.nodes), lastLevel(tree.nodes)] : [[], []];
  const tools = (
    <>
      <IconButton
        icon="expand-all"
        label="Expand one level"
        disabled={!more.length}
        onClick={() => choose(more, true)}
      />
      <IconButton
        icon="collapse-all"
        label="Collapse one level"
        disabled={!fewer.length}
        onClick={() => choose(fewer, false)}
      />
      <IconButton
        icon={direction === 'down' ? 'arrow-right' : 'arrow-down'}
        label={direction === 'down' ? 'Draw left to right' : 'Draw top to bottom'}
        onClick={() => setTurned(direction === 'down' ? 'right' : 'down')}
      />
    </>
  );

  const inspector = tree && selected && (
    <Inspector
      key={selected.path}
      experiment={experiment}
      summary={summary}
      tree={tree}
      treeIndex={index}
      node={selected}
      editing={isEditable ? editing : null}
      onClose={close}
    />
  );

  return (
    <SplitPane inspector={inspector}>
      <div class="tree-canvas">
        <JobStatus job={job} label="Drawing" />
        <div class="tree-head">
          {hasRounds && tree && <RoundPicker tree={tree} index={index} count={summary.model.trees} onPick={pick} />}
          {!hasRounds && hasManyTrees(summary.model.kind) && (
            <TreePicker noun="Tree" index={index} count={summary.model.trees} onPick={pick} />
          )}
          {isEditable && (
            <EditBar
              experiment={experiment}
              summary={summary}
              editing={editing}
              applied={tree && !job.stale ? tree.edited : null}
              notated={tree?.notated ?? []}
              onSelect={inspect}
            />
          )}
          {tree && !hasRounds && <Legend target={tree.target} />}
        </div>
        <div class="diagram" ref={canvas}>
          {tree && size && (
            <Dimmed when={job.stale}>
              <Diagram
                key={subject}
                tree={tree}
                direction={direction}
                size={size}
                tools={tools}
                selected={selected?.path ?? null}
                lit={tree.rowPath}
                onSelect={inspect}
                onToggle={(path, open) => choose([path], open)}
              />
            </Dimmed>
          )}
        </div>
        <p class="tree-caption muted">
          {tree && `Showing ${formatCount(tree.nodes.length)} of ${plural(2 * tree.leaves - 1, 'node')}. `}
          {rowEnd?.question && `The row's path goes on below depth ${rowEnd.path.length}. `}
          {selected ? '' : 'Click one to inspect it. '}
          <span class="tree-caption-extra">Bands are as thick as their share of rows.</span>
        </p>
      </div>
    </SplitPane>
  );
}

function Legend({ target }: { target: Target }) {
  const { name, classes } = target;
  if (classes.length === 0) {
    return (
      <ul class="legend" aria-label="Legend">
        <li class="muted">{name + perUnit(target)}</li>
        <li>
          lower <Ramp /> higher
        </li>
        <li class="muted">± root mean squared error</li>
      </ul>
    );
  }
  return (
    <ul class="legend" aria-label="Classes">
      <li class="muted">{name}</li>
      {classes.map((label, index) => (
        <li title={label}>
          <Glyph index={index} color={classColor(index, classes.length)} /> {label}
        </li>
      ))}
    </ul>
  );
}
