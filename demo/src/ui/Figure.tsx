import type { ComponentChildren, JSX } from 'preact';
import { RECORDED } from '../benchmarks/recorded.ts';

const ORIGINS = {
  package: 'Live, from the npm package',
  core: 'Live, from the C core',
  toy: 'Toy example',
  live: 'Measured here, now',
  recorded: `Recorded on ${RECORDED.machine.cpu}`,
  published: 'Published in a paper',
};

type OriginKind = keyof typeof ORIGINS;

/** Says where numbers come from. */
export function Origin({ of }: { of: OriginKind }): JSX.Element {
  return <span class={`origin ${of}`}>{ORIGINS[of]}</span>;
}

interface Props {
  id: string;
  origin?: OriginKind;
  caption: ComponentChildren;
  children: ComponentChildren;
}

export function Figure({ id, origin, caption, children }: Props): JSX.Element {
  return (
    <figure id={id}>
      {children}
      <figcaption>
        {origin && <Origin of={origin} />}
        {caption}
      </figcaption>
    </figure>
  );
}
