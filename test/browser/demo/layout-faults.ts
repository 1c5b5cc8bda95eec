/** Runs in the page. Names whatever is empty, covered or cut off, and any large space that waits for words. */
export function layoutFaults() {
  const faults = [];
  const boxOf = (element) => element.getBoundingClientRect();
  const note = (element, fault) => faults.push(`#${element.closest('figure').id} ${fault}`);
  const visible = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());

  if (document.documentElement.scrollWidth > innerWidth) faults.push('The page overflows');
  for (const chart of visible('.chart')) {
    if (!chart.querySelector('[aria-label=bar] *, [aria-label=rect] *, [aria-label=dot] *'))
      note(chart, 'is empty');
    const labels = [...chart.querySelectorAll('[aria-label=text] text')];
    for (const label of labels)
      if (boxOf(label).right > boxOf(chart).right + 1) note(chart, `cuts off ${label.textContent}`);
    for (const bar of [...chart.querySelectorAll('[aria-label=rect] *')].map(boxOf)) {
      const isOnBar = ({ left, top, bottom }) =>
        left < bar.right - 1 && top < bar.bottom - 2 && bottom > bar.top + 2;
      if (labels.map(boxOf).some(isOnBar)) note(chart, 'has a label on a bar');
    }
  }
  for (const part of visible('figure > * + *')) {
    const above = part.previousElementSibling;
    if (above.checkVisibility() && boxOf(part).top < boxOf(above).bottom - 1) note(part, 'covers itself');
  }
  for (const steady of visible('.steady')) {
    const words = document.createRange();
    words.selectNodeContents(steady.firstElementChild);
    if (boxOf(steady).height - boxOf(words).height > 55) note(steady, 'holds more than two blank lines');
  }
  return faults;
}
