// What every section may ask the page for: the reader's choices, and the lab or why it is missing.
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Address } from './address.ts';
import type { Example } from './example.ts';
import { SETS } from './sets.ts';

export interface PageState extends Address {
  /** Missing if the lab failed to load. */
  example: Example | undefined;
  labError: string | undefined;
}

export const PageContext = createContext<PageState | undefined>(undefined);

export function usePage(): PageState {
  return useContext(PageContext) as PageState;
}

/** Shows a figure that looks inside the core, or says why it cannot. */
export function WithLab({ children }: { children(example: Example): ComponentChildren }): JSX.Element {
  const { example, labError } = usePage();
  if (example) return <>{children(example)}</>;
  return <p class="notice">A figure is missing here: {labError}</p>;
}

export function SetPicker({ figure }: { figure: string }): JSX.Element {
  const { set, choose } = usePage();
  return (
    <label class="controls">
      Parameter set
      <select value={set} onChange={(event) => choose('set', event.currentTarget.value, figure)}>
        {SETS.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}
