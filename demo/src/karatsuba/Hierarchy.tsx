// All eight levels of one traced product, and the order in which the chip goes through them.
import { sum } from 'd3-array';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { type KaratsubaNode, type KernelCall, traceKaratsuba } from '../../../lab/karatsuba-trace.ts';
import type { Example } from '../example.ts';
import { Slider } from '../ui/controls.tsx';
import { Figure } from '../ui/Figure.tsx';
import { count } from '../ui/values.tsx';
import { useResting } from '../use-resting.ts';
import { Blocks, blocksAt, LEVELS, TIER } from './Blocks.tsx';
import { BRANCHES, LETTERS, Path } from './branches.tsx';
import { viewOfNode } from './NodeValues.tsx';
import { viewOfJob } from './Schedule.tsx';
import { AllValues } from './Strips.tsx';

const STEP_MS = 250;

export function Hierarchy({ example }: { example: Example }): JSX.Element {
  const trace = useMemo(() => traceKaratsuba(example.lab, example.a, example.s), [example]);
  const [path, setPath] = useResting('node', 'tree');
  // A walk shows what the chip does with a job. Without one, the figure shows a node's own values.
  const [walk, setWalk] = useState<'playing' | 'paused'>();
  const level = path.length;
  const jobs = trace.calls.map((call) => call.path);
  const job = walk ? jobs.indexOf(path) : -1;
  const isPlaying = walk === 'playing' && job >= 0 && job < jobs.length - 1;

  function pick(next: string): void {
    setWalk(undefined);
    setPath(next);
  }
  function step(next: typeof walk): void {
    setWalk(next);
    setPath((trace.calls[(job + 1) % jobs.length] as KernelCall).path);
  }
  // useEffect would clear the timer only after the next paint, too late to stop it undoing a press.
  useLayoutEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => step('playing'), STEP_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, job]);

  const blocks = useMemo(() => blocksAt(trace, level), [trace, level]);
  const size = (trace.nodes.get(path) as KaratsubaNode).a.length;
  const { strips, lists, conclusion } = job < 0 ? viewOfNode(trace, path) : viewOfJob(trace, job);
  const itsJob = path.slice(0, TIER);
  return (
    <Figure
      id="tree"
      origin="core"
      conclusion={conclusion}
      room={155}
      below={<AllValues lists={lists} />}
      caption={
        <>
          <p>
            The polynomials come from the example exchange. The whole tree has {count(trace.nodes.size)}{' '}
            nodes. To reach any of them, choose low, high or sum at each level. The page checks every product
            with its own schoolbook code, in JavaScript.
          </p>
          <p>
            One circuit, called the kernel, computes all 81 jobs. The chip keeps a subtotal for each group of
            nine jobs, and then merges that subtotal into the result. Karatsuba’s trick needs some products
            more than once. For example, it adds the low product to the answer. It also subtracts the low
            product, as part of the middle term. So the chip may add or subtract one product several times.
            The LWRpro paper calls this whole scheme SHEKS, which is short for sequential hardware-efficient
            Karatsuba scheduling.
          </p>
        </>
      }
    >
      <div class="stack">
        <Slider
          label="Levels"
          value={level}
          min={0}
          max={LEVELS}
          onChange={(next) => pick(path.padEnd(next, 'S').slice(0, next))}
        />
        <p class="tally">
          <b data-value="Multiplications left">{count(sum(blocks, (block) => block.size ** 2))}</b>{' '}
          multiplications, in <b data-value="Blocks">{count(blocks.length)}</b> {level ? 'blocks' : 'block'}{' '}
          of {size} × {size}
        </p>
      </div>
      <div class="hierarchy">
        <div class="picture">
          <Blocks
            {...{ trace, level }}
            root=""
            marked={[level > TIER ? itsJob : path]}
            faded={job < 0 ? [] : jobs.slice(job + 1)}
            onPick={pick}
          />
          {level >= TIER && (
            <div class="one-job">
              One job, enlarged
              <Blocks
                trace={trace}
                root={itsJob}
                level={level > TIER ? level : LEVELS}
                marked={level > TIER ? [path] : []}
                onPick={pick}
              />
            </div>
          )}
        </div>
        <div class="stack">
          <div class="player">
            {LETTERS.map((letter) => (
              <button
                key={letter}
                type="button"
                class={BRANCHES[letter]}
                aria-pressed={path.endsWith(letter)}
                onClick={() => pick(path.slice(0, -1) + letter)}
              >
                {BRANCHES[letter]}
              </button>
            ))}
            <button type="button" onClick={() => (isPlaying ? setWalk('paused') : step('playing'))}>
              {isPlaying ? 'Pause' : 'Play'}
            </button>
            <button type="button" onClick={() => step('paused')}>
              Step
            </button>
          </div>
          <p class="path" data-value="Node">
            {path ? <Path path={path} /> : <b>The whole product</b>}
          </p>
          {strips}
        </div>
      </div>
    </Figure>
  );
}
