import { useLayoutEffect, useState } from 'preact/hooks';
import type { Parameter } from './address.ts';
import { usePage } from './page-state.tsx';

const REST_MS = 300;

/**
 * A choice that its figure shows at once, and that the address follows once the control rests. A new address redraws
 * the whole page, and browsers refuse to change it as often as a slider moves.
 */
export function useResting(name: Parameter, figure: string): [string, (value: string) => void] {
  const page = usePage();
  const [moving, setMoving] = useState<string>();
  // useEffect would clear the timer only after the next paint, too late to stop it undoing a move.
  useLayoutEffect(() => {
    if (moving === undefined) return;
    const followAddress = (): void => setMoving(undefined);
    const timer = setTimeout(() => {
      page.choose(name, moving, figure);
      followAddress();
    }, REST_MS);
    addEventListener('popstate', followAddress);
    return () => {
      clearTimeout(timer);
      removeEventListener('popstate', followAddress);
    };
  }, [moving]);
  return [moving ?? page[name], setMoving];
}
