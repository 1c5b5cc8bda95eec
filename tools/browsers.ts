// Finds and opens real browsers, for the tests and the benchmarks.
import { existsSync } from 'node:fs';
import { chromium, firefox, type LaunchOptions, webkit } from '@playwright/test';
import { findProgram } from './programs.ts';
import type { Tab } from './tab.ts';
import { openWebKitGtk } from './webkit-driver.ts';

export const BROWSERS = ['chromium', 'firefox', 'webkit'] as const;
export type BrowserName = (typeof BROWSERS)[number];

const PLAYWRIGHT = { chromium, firefox, webkit };

const STOCK = {
  chromium: {
    // The shell is what Playwright itself downloads. It opens a page in half the time of the whole browser.
    programs: ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'],
    debian: 'chromium-headless-shell',
  },
  firefox: { programs: ['firefox-esr', 'firefox'], debian: 'firefox-esr' },
  webkit: { programs: ['WebKitWebDriver'], debian: 'webkit2gtk-driver xvfb xauth' },
};

/** From SABER_CHROMIUM, SABER_FIREFOX or SABER_WEBKIT, or else from PATH. */
function stockProgram(name: BrowserName): string | undefined {
  if (name === 'webkit' && !findProgram('xvfb-run')) return undefined;
  return process.env[`SABER_${name.toUpperCase()}`] ?? findProgram(...STOCK[name].programs);
}

export function isInstalled(name: BrowserName): boolean {
  return existsSync(stockProgram(name) ?? PLAYWRIGHT[name].executablePath());
}

export function howToInstall(name: BrowserName): string {
  return `\`npx playwright install ${name}\`, or on Debian \`apt-get install ${STOCK[name].debian}\``;
}

export function launchOptions(name: BrowserName): LaunchOptions {
  const executablePath = stockProgram(name);
  if (!executablePath || name === 'webkit') return {};
  if (name === 'firefox') return { executablePath, channel: 'moz-firefox' };
  return {
    executablePath,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
    ],
  };
}

/** `args` are added to the command line of a browser that Playwright drives. */
export async function openTab(name: BrowserName, args: string[] = []): Promise<Tab> {
  const driver = name === 'webkit' && stockProgram(name);
  if (driver) return openWebKitGtk(driver);
  const options = launchOptions(name);
  const browser = await PLAYWRIGHT[name].launch({ ...options, args: [...(options.args ?? []), ...args] });
  const page = await browser.newPage();
  return {
    version: browser.version(),
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    close: () => browser.close(),
  };
}
