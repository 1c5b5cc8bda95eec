import type { ComponentChildren, JSX } from 'preact';
import { RECORDED } from '../benchmarks/recorded.ts';

const ORIGINS = {
  package: 'Live, through the package’s API',
  core: 'Live, from this package’s code',
  toy: 'Toy example',
  live: 'Measured here',
  recorded: `Recorded on ${RECORDED.machine.cpu}`,
  estimated: 'Estimated from recorded times',
  published: 'Published in a paper',
};

type OriginKind = keyof typeof ORIGINS;

/** Says where numbers come from. */
export function Origin({ of }: { of: OriginKind }): JSX.Element {
  return <span class={`origin ${of}`}>{ORIGINS[of]}</span>;
}

/** Keeps room for about that many characters at any width, so that text which changes moves nothing. */
export function Steady({ room, children }: { room: number; children: ComponentChildren }): JSX.Element {
  return (
    <div class="steady">
      <div>{children}</div>
      <span data-room={'room for '.repeat(room).slice(0, room)} />
    </div>
  );
}

/** Depth that is folded away until it is asked for. */
export function More({ summary, children }: { summary: string; children: ComponentChildren }): JSX.Element {
  return (
    <details>
      <summary>{summary}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

interface Props {
  id: string;
  origin?: OriginKind;
  /** What the figure's own data says, in a sentence or two. */
  conclusion?: ComponentChildren;
  /** For a conclusion that changes while a control is used. */
  room?: number;
  /** How to read the figure and how it was made. It is folded. */
  caption: ComponentChildren;
  children: ComponentChildren;
  /** What follows the conclusion, in a figure so tall that its controls would otherwise be a screen away. */
  below?: ComponentChildren;
}

export function Figure({ id, origin, conclusion, room = 0, caption, children, below }: Props): JSX.Element {
  return (
    <figure id={id}>
      {children}
      {conclusion && (
        <div class="conclusion" aria-live="polite">
          <Steady room={room}>{conclusion}</Steady>
        </div>
      )}
      {below}
      <figcaption>
        <details>
          <summary>
            {origin && <Origin of={origin} />}
            Details
          </summary>
          <div>{caption}</div>
        </details>
      </figcaption>
    </figure>
  );
}
