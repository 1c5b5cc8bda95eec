// Drives the demo with nothing but `goto` and `evaluate`, so that one test runs in all three browsers.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import { inRepo } from '../../../tools/paths.ts';
import { ISOLATED } from '../../../tools/serve.ts';
import { test as base } from '../fixtures.ts';

/** Runs in the page. Each step is a selector, and perhaps the start of the element's label or text. */
function findAll(steps) {
  const nameOf = (element) => element.ariaLabel ?? (element.labels?.[0] ?? element).textContent.trim();
  let found = [document];
  for (const [selector, name] of steps) {
    found = found.flatMap((parent) => [...parent.querySelectorAll(selector)]);
    if (name) found = found.filter((element) => nameOf(element).startsWith(name));
  }
  return found;
}

/** A part of the page. What acts on one element waits for it, and takes the first. */
function part(tab, steps = []) {
  const find = (selector, name) => part(tab, [...steps, [selector, name]]);
  /** `action` runs in the page, and gets the elements and `argument`. */
  const all = (action, argument) =>
    tab.evaluate(`(${action})((${findAll})(${JSON.stringify(steps)}), ${JSON.stringify(argument)})`);
  const count = () => all((found) => found.length);
  async function evaluate(action, argument) {
    // Resolves after the page has redrawn, which Preact does in a microtask.
    const ifFound = `async ([first], argument) => first && { value: await (${action})(first, argument) }`;
    const answer = await all(ifFound, argument);
    if (answer) return answer.value;
    await expect.poll(count, { message: `Looking for ${JSON.stringify(steps)}` }).toBeGreaterThan(0);
    return evaluate(action, argument);
  }
  const texts = () =>
    all((found) =>
      found.map((element) =>
        element.matches('input, select, textarea') ? element.value : element.textContent,
      ),
    );
  const polled = (options) =>
    expect.poll(async () => (await texts()).join('\n'), { intervals: [20, 50, 100, 250], ...options });

  return {
    find,
    shown: (label) => find(`[data-value="${label}"]`),
    button: (name) => find('button:not(.term), summary', name),
    field: (label) => find('input, select, textarea', label),
    all,
    evaluate,
    count,
    texts,
    text: () => evaluate((element) => element.textContent),
    value: () => evaluate((element) => element.value),
    attribute: (name) => evaluate((element, name) => element.getAttribute(name), name),
    click: () => evaluate((element) => element.click()),
    scrollTo: () => evaluate((element) => element.scrollIntoView()),
    fill: (value) =>
      evaluate((element, value) => {
        element.value = value;
        for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
      }, String(value)),
    /** Waits until it starts this many pixels below the top of the screen. */
    isAt: (top) =>
      expect
        .poll(() => evaluate((element, top) => Math.abs(element.getBoundingClientRect().top - top), top))
        .toBeLessThan(5),
    /** Waits for exactly this text, which for a field is its value. */
    is: (expected, options) => polled(options).toBe(expected),
    /** Waits for text that contains this string, or matches this pattern. */
    has: (expected, options) => polled(options).toMatch(expected),
  };
}

const REPORT_ERRORS = `<script>
  const report = (fault) => navigator.sendBeacon('/fault', String(fault));
  console.error = report;
  addEventListener('error', ({ message }) => report(message));
  addEventListener('unhandledrejection', ({ reason }) => report(reason));
</script>`;

// Refuses and reports any outside request, a worker's too.
const POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; report-uri /fault";

/**
 * `demo` is the whole page, under a sub-path and with the browser's coarsest clock. Any uncaught error or
 * outside request fails the test. `demo.open(query, files)` takes new contents for files, or null to drop them.
 * For index.html it also takes a function that edits the page. `demo.openWithFineClock` serves the page as
 * `npm start` does. A finer clock allows shorter samples, so a long measurement ends much sooner.
 */
export const test = base.extend({
  demo: async ({ tab, host }, use, testInfo) => {
    const faults = [];
    let sites = 0;
    async function open(query = '', files = {}, headers = {}) {
      const site = testInfo.outputPath(`site-${sites++}`);
      cpSync(inRepo('demo/dist'), `${site}/demo`, { recursive: true });
      const html = readFileSync(`${site}/demo/index.html`, 'utf8').replace('<title>', `${REPORT_ERRORS}$&`);
      for (const [name, contents] of Object.entries({ 'index.html': html, ...files })) {
        if (contents === null) rmSync(`${site}/demo/${name}`);
        else
          writeFileSync(`${site}/demo/${name}`, typeof contents === 'function' ? contents(html) : contents);
      }
      const url = await host(site, {
        headers: { ...headers, 'Content-Security-Policy': POLICY },
        async otherwise(request, response) {
          if (request.url === '/fault') faults.push(await text(request));
          response.writeHead(404).end();
        },
      });
      await tab.goto(`${url}demo/${query}`);
      if (Object.keys(files).length === 0)
        await part(tab)
          .find('#tree')
          .evaluate(() => {});
    }
    async function reload() {
      await tab.evaluate('void (globalThis.isOld = setTimeout(() => location.reload()))');
      // A question that is put while the page is being replaced gets an error.
      const isNew = () =>
        tab.evaluate('!globalThis.isOld && !!document.querySelector("#tree")').catch(() => false);
      await expect.poll(isNew).toBe(true);
    }
    const openWithFineClock = (query, files) => open(query, files, ISOLATED);
    await use({ ...part(tab), open, openWithFineClock, reload, faults });
    // Stops whatever the page is still measuring.
    await tab.goto('about:blank');
    expect(faults).toEqual([]);
  },
});
