// The chart beside the picture of the hierarchy, and its numbers in full.
import { Fragment, type JSX } from 'preact';
import { More } from '../ui/Figure.tsx';
import { Strip } from '../ui/values.tsx';
import { Q } from './schoolbook.tsx';

/** What the figure shows of the chosen block. */
export interface View {
  strips: JSX.Element;
  lists: Record<string, number[]>;
  conclusion: JSX.Element;
}

export interface Row {
  label: string;
  values: number[];
  slots: number;
  offset?: number;
  /** A branch's colour. */
  colour?: string;
  /** A private polynomial has small coefficients of either sign. */
  signed?: boolean;
}

export function Strips({ note, rows }: { note: string; rows: Row[] }): JSX.Element {
  return (
    <div class="strips">
      {rows.map(({ label, colour, ...strip }, index) => (
        <Fragment key={String(index)}>
          <span class={colour}>{label}</span>
          <div class={colour}>
            <Strip {...strip} limit={strip.signed ? Math.max(1, ...strip.values.map(Math.abs)) : Q} />
          </div>
        </Fragment>
      ))}
      <p class="note">{note} Each bar is one coefficient, modulo 8,192.</p>
    </div>
  );
}

export function AllValues({ lists }: Pick<View, 'lists'>): JSX.Element {
  return (
    <More summary="All the values, modulo 8,192">
      {Object.entries(lists).map(([name, values]) => (
        <label key={name} class="field">
          {name}
          <textarea class="values" rows={3} readOnly value={values.join(' ')} />
        </label>
      ))}
    </More>
  );
}
