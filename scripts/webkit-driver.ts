// Drives a stock WebKitGTK, which Playwright cannot, through WebDriver.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import type { Tab } from './browsers.ts';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export async function openWebKitGtk(driver: string): Promise<Tab> {
  const port = await freePort();
  // In a process group of its own, so that the display and the browser end with it.
  const child = spawn('xvfb-run', ['-a', driver, `--port=${port}`], { detached: true, stdio: 'ignore' });
  const stop = (): void => {
    process.off('exit', stop);
    if (child.pid && child.exitCode === null) process.kill(-child.pid);
  };
  process.on('exit', stop);

  async function send<T>(path: string, body?: object, method = 'POST'): Promise<T> {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  for (let tries = 0; tries < 200 && !(await send('/status', undefined, 'GET').catch(() => false)); tries++) {
    await setTimeout(100);
  }
  const { sessionId, capabilities } = await send<{
    sessionId: string;
    capabilities: { browserVersion: string };
  }>('/session', {
    capabilities: { alwaysMatch: { timeouts: { script: 240_000 } } },
  });
  const session = `/session/${sessionId}`;
  return {
    version: capabilities.browserVersion,
    goto: (url) => send(`${session}/url`, { url }),
    evaluate: (expression) => send(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    async close(): Promise<void> {
      await send(session, undefined, 'DELETE').finally(stop);
    },
  };
}
