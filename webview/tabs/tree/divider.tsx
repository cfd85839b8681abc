import { useRef } from 'preact/hooks';

const [LEAST, MOST, STEP] = [0.15, 0.8, 0.05];

interface DividerProps {
  /** Whether the inspector lies beside the diagram, and not below it. */
  isBeside: boolean;
  /** The inspector's share of the room, as it is drawn. */
  share: number;
  /** Null goes back to the automatic size. */
  onMove: (share: number | null) => void;
}

/** The line between the diagram and the inspector. It follows the pointer and the arrow keys. */
export function Divider({ isBeside, share, onMove }: DividerProps) {
  const line = useRef<HTMLDivElement>(null);
  const moveTo = (next: number) => onMove(Math.max(LEAST, Math.min(MOST, next)));
  const onPointerMove = ({ pointerId, clientX, clientY }: PointerEvent) => {
    const room = line.current?.parentElement?.getBoundingClientRect();
    if (!room || !line.current?.hasPointerCapture(pointerId)) return;
    moveTo(isBeside ? (room.right - clientX) / room.width : (room.bottom - clientY) / room.height);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const [grow, shrink] = isBeside ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const next = new Map([
      [grow, share + STEP],
      [shrink, share - STEP],
      ['Home', LEAST],
      ['End', MOST],
    ]).get(event.key);
    if (next !== undefined) moveTo(next);
    else if (event.key === 'Enter') onMove(null);
    else return;
    event.preventDefault();
  };
  return (
    <div
      ref={line}
      class="divider"
      role="separator"
      tabIndex={0}
      aria-label="Size of the inspector"
      aria-orientation={isBeside ? 'vertical' : 'horizontal'}
      aria-valuenow={Math.round(100 * share)}
      title="Drag or use the arrow keys to resize. Double-click or press Enter to reset."
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={onPointerMove}
      onDblClick={() => onMove(null)}
      onKeyDown={onKeyDown}
    />
  );
}
