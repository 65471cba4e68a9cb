import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  PHONE,
  click,
  downloaded,
  eventually,
  example,
  figure,
  newPage,
  openStudio,
  play,
  settled,
  shows,
  temporary,
  topple,
} from "./support.js";

const TRAP = `board = ".oS.T"\ntiles.o.once = true`;

const picture = (page) => page.locator(".scene canvas").evaluate((canvas) => canvas.toDataURL());
const solution = (file) => JSON.parse(topple("solve", "--json", file));

for (const name of ["dice-on-a-board", "split", "paint"]) {
  test(`${name} is played to its end with the keys`, async (t) => {
    const { page, file } = await openStudio(t, example(`${name}.toml`));
    const { value, moves } = solution(file);
    await figure(page, "best", value);
    await play(page, moves);
    await shows(page, ".notice", new RegExp(`^Solved in ${moves.length} moves.*Nobody can do better`));
  });
}

test("refusals, dead ends, hints, undo and restart", async (t) => {
  const { page } = await openStudio(t, TRAP);
  await play(page, "N");
  await shows(page, ".notice", "The piece would fall off the board.");
  await play(page, "WW");
  await shows(page, ".notice", /can no longer be reached/);
  await play(page, "E");
  await shows(page, ".notice", /row 1, column 2 is gone/);
  await click(page, "Undo");
  await figure(page, "total", 1);
  await click(page, "Hint");
  await shows(page, ".notice", "Hint: tip east. The best total from here is 4.");
  await play(page, "EEE");
  await shows(page, ".notice", "Solved in 4 moves! The best is 2.");
  await click(page, "Restart");
  await figure(page, "moves", 0);
});

test("the hidden faces and those that would land are told", async (t) => {
  const { page } = await openStudio(t, `board = "S..T"\nrules.cost = "10 * bottom"`);
  await click(page, "Tip east, 3 lands, 30");
  await page.getByRole("img", { name: "bottom: 3" }).waitFor();
  await page.getByRole("button", { name: "Tip west, 6 lands, 60" }).waitFor();
});

test("the piece tips through frames between two positions", async (t) => {
  const { page } = await openStudio(t, example("brick.toml"), { reducedMotion: "no-preference" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const frames = new Set([await picture(page)]);
  await page
    .getByRole("button", { name: /^Tip \w+$/ })
    .first()
    .dispatchEvent("click");
  const nextFrame = async () => {
    await page.clock.runFor(30);
    frames.add(await picture(page));
    return page.locator("[data-figure=moves]").innerText();
  };
  await eventually(nextFrame, "1");
  assert(frames.size >= 6, `${frames.size} frames`);
});

test("the best route plays back, scrubs, and gives the game back", async (t) => {
  const { page } = await openStudio(t, TRAP.replace(".oS.T", ".oS...T"));
  await play(page, "W");
  await figure(page, "best", 4);
  await click(page, "Best route");
  await shows(page, ".place", "4 / 4");
  await page.getByRole("slider").fill("2");
  await figure(page, "total", 2);
  await click(page, "Next move");
  await figure(page, "total", 3);
  await click(page, "Back to my game");
  await figure(page, "total", 1);
});

test("a phone plays by taps and swipes, with nothing wider than its screen", async (t) => {
  const { page } = await openStudio(t, `board = "..S..T"`, PHONE);
  const { x, y, width, height } = await page.locator(".scene canvas").boundingBox();
  await page.touchscreen.tap(x + width - 10, y + height / 2);
  await figure(page, "moves", 1);
  await page.mouse.move(x + 20, y + 30);
  await page.mouse.down();
  await page.mouse.move(x + 120, y + 30);
  await page.mouse.up();
  await page.getByRole("button", { name: "Tip east" }).tap();
  await shows(page, ".notice", /^Solved in 3 moves/);
  for (const view of ["Play", "Edit"]) {
    await click(page, view);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }
});

test("a file from `topple draw` plays offline, and its text stays text", async (t) => {
  const title = "</script></title><img src=x onerror=alert(1)> &amp;";
  const file = temporary(t, "level.toml", example("split.toml").replace(/title = .*/, `title = "${title}"`));
  const [html, page] = [temporary(t, "level.html"), await newPage(t, { offline: true })];
  topple("draw", file, "-o", html);
  await page.goto(pathToFileURL(html).href);
  await shows(page, "h1", title);
  assert.equal(await page.title(), title);
  assert.equal(await page.locator("img").count(), 0);
  await play(page, solution(file).moves);
  await shows(page, ".notice", /Nobody can do better/);
});

test("a page exported from the studio warns and hints as the studio does", async (t) => {
  const { page } = await openStudio(t, TRAP);
  const { name, text } = await downloaded(page, () => click(page, "Export"));
  const html = temporary(t, name);
  writeFileSync(html, text);
  await page.goto(pathToFileURL(html).href);
  await settled(page);
  await play(page, "WW");
  await shows(page, ".notice", /can no longer be reached/);
  await page.keyboard.press("z");
  await page.keyboard.press("h");
  await shows(page, ".notice", "Hint: tip east. The best total from here is 4.");
});
