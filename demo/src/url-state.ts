import { useState } from 'preact/hooks';

/** State that lives in the URL's query, so that a link shows the same figures. Never for secrets. */
export function useUrlState(
  name: string,
  fallback: string,
  isValid: (value: string) => boolean,
): [string, (value: string) => void] {
  const [value, setValue] = useState(() => {
    const given = new URLSearchParams(location.search).get(name);
    return given !== null && isValid(given) ? given : fallback;
  });
  function update(next: string): void {
    const url = new URL(location.href);
    url.searchParams.set(name, next);
    history.replaceState(null, '', url);
    setValue(next);
  }
  return [value, update];
}
