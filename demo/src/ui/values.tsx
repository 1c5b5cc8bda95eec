// Ways to show real bytes and numbers.
import type { JSX, TargetedPointerEvent } from 'preact';

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function count(value: number): string {
  return value.toLocaleString('en');
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** A secret. Until it is there, dots keep its room. */
export function Hex({ label, bytes }: { label: string; bytes: Uint8Array | undefined }): JSX.Element {
  return (
    <div>
      <span class="note">{label}</span>
      <code class="hex" data-value={label}>
        {bytes ? toHex(bytes) : '·'.repeat(64)}
      </code>
    </div>
  );
}

export function Stats({ items }: { items: Record<string, string> }): JSX.Element {
  return (
    <dl class="stats">
      {Object.entries(items).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd data-value={label}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface StripProps {
  values: number[];
  limit: number;
  signed?: boolean;
  /** How many bars would fill the width. */
  slots?: number;
  /** How many slots to leave empty on the left. */
  offset?: number;
}

/** A bar for each coefficient. Signed values hang from the middle. */
export function Strip({ values, limit, signed, slots = values.length, offset = 0 }: StripProps): JSX.Element {
  const width = slots > 64 ? 1 : 0.8;
  const bars = values.map((value, index) => `M${offset + index} 0h${width}v${-value / limit}h${-width}z`);
  return (
    <svg
      class="strip"
      aria-hidden="true"
      viewBox={`0 -1 ${slots} ${signed ? 2 : 1}`}
      preserveAspectRatio="none"
    >
      <path d={bars.join('')} />
    </svg>
  );
}

/** Room for the longest ciphertext, so that every set takes the same height. */
const [ROW, ROWS] = [82, 18];
const SHADES = 8;

interface GridProps {
  label: string;
  bytes: Uint8Array;
  marked?: number;
  onPick?(index: number): void;
}

/** A square for each byte, stronger for a larger one, so that area shows size. */
export function ByteGrid({ label, bytes, marked, onPick }: GridProps): JSX.Element {
  const square = (index: number): string => `M${index % ROW} ${Math.floor(index / ROW)}h.9v.9h-.9z`;
  const shaded = (shade: number): number[] =>
    range(bytes.length).filter((index) => (bytes[index] as number) >> 5 === shade);

  function pick(event: TargetedPointerEvent<SVGSVGElement>): void {
    const box = event.currentTarget.getBoundingClientRect();
    const cell = (offset: number): number => Math.floor((offset * ROW) / box.width);
    onPick?.(
      Math.min(bytes.length - 1, cell(event.clientY - box.top) * ROW + cell(event.clientX - box.left)),
    );
  }

  return (
    <svg
      class={onPick ? 'bytes pickable' : 'bytes'}
      role="img"
      aria-label={label}
      viewBox={`0 0 ${ROW} ${ROWS}`}
      onPointerUp={pick}
    >
      {range(SHADES).map((shade) => (
        <path key={shade} d={shaded(shade).map(square).join('')} opacity={(shade + 1) / SHADES} />
      ))}
      {marked !== undefined && (
        <circle cx={(marked % ROW) + 0.45} cy={Math.floor(marked / ROW) + 0.45} r="1.1" />
      )}
    </svg>
  );
}
