// The picture of the hierarchy: a square with a cell for each of schoolbook's multiplications, and the blocks that are left.
import { least } from 'd3-array';
import type { JSX, TargetedPointerEvent } from 'preact';
import { useMemo } from 'preact/hooks';
import type { KaratsubaNode, KaratsubaTrace } from '../../../lab/karatsuba-trace.ts';
import { BRANCHES, type Letter } from './branches.tsx';

/** The chip's first tier has this many levels, and ends in its jobs. The second has as many again. */
export const TIER = 4;
export const LEVELS: number = 2 * TIER;

/** The sum product takes the place of two of the four quarters, so the other one is left empty. */
const CORNERS = { L: [0, 0], S: [1, 0], H: [1, 1] } as const;

export interface Block {
  path: string;
  x: number;
  y: number;
  /** How many coefficients each of its operands has. */
  size: number;
}

function blockOf({ nodes }: KaratsubaTrace, path: string): Block {
  const sizeAt = (level: number): number => (nodes.get(path.slice(0, level)) as KaratsubaNode).a.length;
  const along = (axis: 0 | 1): number =>
    [...path].reduce((sum, letter, level) => sum + CORNERS[letter as Letter][axis] * sizeAt(level + 1), 0);
  return { path, x: along(0), y: along(1), size: sizeAt(path.length) };
}

/** The traced nodes at that level, below `root`. */
export function blocksAt(trace: KaratsubaTrace, level: number, root = ''): Block[] {
  const paths = [...trace.nodes.keys()].filter((path) => path.length === level && path.startsWith(root));
  return paths.map((path) => blockOf(trace, path));
}

const outline = (blocks: Block[]): string =>
  blocks.map(({ x, y, size }) => `M${x} ${y}h${size}v${size}h${-size}z`).join('');

interface Props {
  trace: KaratsubaTrace;
  /** The node that fills the picture. */
  root: string;
  level: number;
  /** The nodes that get a frame. */
  marked: string[];
  /** The jobs that the chip has not reached yet. */
  faded?: string[];
  onPick(path: string): void;
}

export function Blocks({ trace, root, level, marked, faded = [], onPick }: Props): JSX.Element {
  const whole = blockOf(trace, root);
  const { blocks, shapes } = useMemo(() => {
    const blocks = blocksAt(trace, level, root);
    // In the whole picture, a block of the second tier has its job's colour.
    const colourOf = (path: string): string => (root ? path : path.slice(0, TIER)).slice(-1);
    const shapes = [['', 'whole'], ...Object.entries(BRANCHES)].map(([letter, branch]) => (
      <path
        key={branch}
        class={`blocks ${branch}`}
        d={outline(blocks.filter(({ path }) => colourOf(path) === letter))}
      />
    ));
    return { blocks, shapes };
  }, [trace, level, root]);
  const outlineOf = (paths: string[]): string => outline(paths.map((path) => blockOf(trace, path)));

  /** The nearest block, since the smallest are too small to hit. */
  function pick({ currentTarget, clientX, clientY }: TargetedPointerEvent<SVGSVGElement>): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const [atX, atY] = [
      whole.x + ((clientX - left) * whole.size) / width,
      whole.y + ((clientY - top) * whole.size) / width,
    ];
    onPick(
      (least(blocks, ({ x, y, size }) => Math.hypot(x + size / 2 - atX, y + size / 2 - atY)) as Block).path,
    );
  }

  return (
    <svg
      role="img"
      aria-label={`${blocks.length} blocks in a square of ${whole.size} by ${whole.size}`}
      viewBox={`${whole.x} ${whole.y} ${whole.size} ${whole.size}`}
      onPointerUp={pick}
    >
      {!root && level > TIER && <path class="jobs" d={outlineOf(trace.calls.map(({ path }) => path))} />}
      <g class={level - root.length <= TIER ? 'parted' : ''}>{shapes}</g>
      <path class="faded" d={outlineOf(faded)} />
      <path class="marked" d={outlineOf(marked)} />
    </svg>
  );
}
