// The page, used as a person would use it.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { isFirefox, startBrowser, startHost } from "./harness.js";

/** @import { Browser, Page } from "playwright-core" */

const PATIENCE_MS = 40_000;

/** @type {import("./harness.js").Host} */
let host;
/** @type {Browser} */
let browser;
/** @type {import("playwright-core").BrowserContext} A tab is far cheaper, and has storage of its own. */
let context;

before(async () => {
  host = await startHost();
  browser = await startBrowser();
  const permissions = isFirefox ? [] : ["clipboard-read", "clipboard-write"];
  context = await browser.newContext({ permissions });
  await (await context.newPage()).goto(host.link);
});

after(async () => {
  await browser?.close();
  await host?.stop();
});

export class Visitor {
  /**
   * @param {Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
  }

  /** @param {Record<string, string>} fields */
  open(fields) {
    return this.page.goto(`${this.address}#${new URLSearchParams(fields)}`);
  }

  /**
   * @param {string} board
   * @param {Record<string, string>} [rules]
   */
  async openBoard(board, rules) {
    await this.open({ board, ...rules });
    await this.seesBoard(board);
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string} name */
  press(name) {
    return this.button(name).click();
  }

  /** @param {string[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * @param {string} id
   * @param {string} value
   */
  choose(id, value) {
    return this.page.selectOption(`#${id}`, value);
  }

  /**
   * @param {string} id
   * @param {string} text
   */
  async enter(id, text) {
    // Firefox reports a change only after real keys.
    const field = this.page.locator(`#${id}`);
    await field.press("ControlOrMeta+a");
    await field.pressSequentially(text);
    await field.blur();
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  async resize(width, height) {
    await this.enter("width", `${width}`);
    await this.enter("height", `${height}`);
    await this.sees("#board-state", `${width} × ${height}`);
  }

  /**
   * @param {string} text
   * @param {"board" | "cube"} [screen]
   */
  async load(text, screen = "board") {
    await this.page.fill(`#${screen}-text`, text);
    await this.press("Load");
  }

  /**
   * @param {number} across As a share of the board's width.
   * @param {number} down
   */
  async pick(across, down) {
    const { width = 0, height = 0 } = (await this.page.locator("#board").boundingBox()) ?? {};
    await this.page.click("#board", { position: { x: width * across, y: height * down } });
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} hasText
   */
  async sees(selector, hasText) {
    try {
      await this.page.locator(selector, { hasText }).waitFor();
    } catch {
      assert.fail(`${selector} should show ${hasText}, and has: ${await this.text(selector)}`);
    }
  }

  /** @param {string} rows */
  seesBoard(rows) {
    return this.page.locator(`#board[aria-label$=": ${rows.replaceAll("/", ", ")}"]`).waitFor();
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).allTextContents()).join("");
  }

  /** @param {string} selector */
  async number(selector) {
    return Number((await this.text(selector)).replaceAll(",", "").match(/\d+/)?.[0]);
  }

  /** @param {string} name Of the button. */
  async copied(name) {
    await this.press(name);
    await this.button("Copied").waitFor();
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/**
 * A test in a fresh tab, which also fails on script errors and on requests to other hosts.
 *
 * @param {string} name
 * @param {(user: Visitor) => Promise<void>} steps
 * @param {{ skip?: boolean }} [options]
 */
export function pageTest(name, steps, options = {}) {
  test(name, options, async () => {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const user = new Visitor(page, host.address);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => /Content.Security/i.test(line.text()) && faults.push(line.text()));
    const own = () => [user.address, `blob:${new URL(user.address).origin}/`];
    page.on(
      "request",
      (sent) => own().some((it) => sent.url().startsWith(it)) || faults.push(sent.url()),
    );
    try {
      await steps(user);
    } finally {
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}
