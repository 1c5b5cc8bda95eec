// The choices that live in the URL's query, so that a link shows the same figures. Never secrets.
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { SETS } from './sets.ts';

export const MAX_SEED_LENGTH = 40;

const PARAMETERS = {
  set: {
    fallback: 'Saber',
    isValid: (value: string) => SETS.some(({ name }) => name === value),
    rule: 'no parameter set has that name',
  },
  seed: {
    fallback: 'lattice',
    isValid: (value: string) => value.length <= MAX_SEED_LENGTH,
    rule: `a seed has at most ${MAX_SEED_LENGTH} characters`,
  },
  node: {
    fallback: 'SHSLLSHS',
    isValid: (value: string) => /^[LHS]{0,8}$/.test(value),
    rule: 'a node is named by up to eight of the letters L, H and S',
  },
  byte: {
    fallback: '330',
    isValid: (value: string) => /^\d{1,4}$/.test(value),
    rule: 'a byte’s position is a number of up to four digits',
  },
  bit: {
    fallback: 'none',
    isValid: (value: string) => /^([0-7]|none)$/.test(value),
    rule: 'a byte’s bits are numbered 0 to 7',
  },
};

export type Parameter = keyof typeof PARAMETERS;

export interface Address extends Record<Parameter, string> {
  /** A sentence for each value that could not be used. */
  complaints: string[];
  /** `figure` is the id of the figure whose control was used, where a link then opens. */
  choose(name: Parameter, value: string, figure: string): void;
}

function read(query: string): Omit<Address, 'choose'> {
  const address = { set: '', seed: '', node: '', byte: '', bit: '', complaints: [] as string[] };
  for (const [name, { fallback, isValid, rule }] of Object.entries(PARAMETERS)) {
    const given = new URLSearchParams(query).get(name) ?? fallback;
    address[name as Parameter] = isValid(given) ? given : fallback;
    if (isValid(given)) continue;
    const quoted = given.length > 20 ? `${given.slice(0, 20)}…` : given;
    address.complaints.push(
      `The address has ${name}=${quoted}, but ${rule}. The page uses “${fallback}” instead.`,
    );
  }
  return address;
}

export function useAddress(): Address {
  const [query, setQuery] = useState(location.search);
  useLayoutEffect(() => {
    const follow = (): void => setQuery(location.search);
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  return useMemo(() => {
    function choose(name: Parameter, value: string, figure: string): void {
      const url = new URL(location.href);
      url.searchParams.set(name, value);
      url.hash = figure;
      // Back undoes a whole typed seed, drag or walk through the tree, and not one step of it.
      const goesOn = name !== 'set' && name !== 'bit' && history.state === name;
      if (url.href !== location.href) history[goesOn ? 'replaceState' : 'pushState'](name, '', url);
      setQuery(url.search);
    }
    return { ...read(query), choose };
  }, [query]);
}

/** The URL's anchor, or else the tree if the URL names one of its nodes. */
export function linkedId(): string {
  const node = new URLSearchParams(location.search).get('node');
  const tree = node !== null && PARAMETERS.node.isValid(node) ? 'tree' : '';
  return location.hash.slice(1) || tree;
}
