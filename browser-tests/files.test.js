import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import {
  click,
  downloaded,
  eventually,
  example,
  figure,
  hasText,
  newPage,
  openStudio,
  serve,
  settled,
  shows,
  textArea,
} from "./support.js";

const LEVEL = `board = "S.T"\n`;
const EDITED = `# Édité ✓\n# ${"A long note. ".repeat(5000)}\nboard = "S..T"\n`;

async function withEdits(t) {
  const studio = await openStudio(t, LEVEL, { view: "#edit" });
  await textArea(studio.page).fill(EDITED);
  await settled(studio.page);
  return studio;
}

test("edits outlast a reload, a stopped server and a change of port", async (t) => {
  const { page, server, file, onDisk } = await withEdits(t);
  await page.reload();
  await hasText(page, EDITED);

  // It is started first, so that it cannot get the same port.
  const restarted = await serve(t, file);
  await server.stop();
  await shows(page, ".banner", /server has stopped/);
  await textArea(page).fill(`${EDITED}# Meanwhile.\n`);
  assert.match((await downloaded(page, () => click(page, "Download mine"))).text, /Meanwhile/);
  await page.close();

  const second = await page.context().newPage();
  await second.goto(`${restarted.url}#edit`);
  await hasText(second, `${EDITED}# Meanwhile.\n`);
  assert.equal(onDisk(), LEVEL);
  await click(second, "Save");
  await eventually(onDisk, `${EDITED}# Meanwhile.\n`);
});

test("an idle tab does not wipe the edits that another has left", async (t) => {
  const { page: idle, server } = await openStudio(t, LEVEL);
  const busy = await idle.context().newPage();
  await busy.goto(`${server.url}#edit`);
  await textArea(busy).fill(EDITED);
  await busy.close();
  await click(idle, "Open");
  await idle.getByRole("button", { name: /^Split/ }).click();
  const later = await idle.context().newPage();
  await later.goto(`${server.url}#edit`);
  await hasText(later, EDITED);
});

test("an open page takes up again with a restarted server", async (t) => {
  const { page, server, file } = await withEdits(t);
  await server.stop();
  await textArea(page).fill(`board = "S...T"`);
  await shows(page, ".banner", /server has stopped/);
  await serve(t, file, "--port", server.port);
  await shows(page, ".answer p", /^Best 4/);
  await page.locator(".banner").waitFor({ state: "hidden" });
});

test("another program's change is followed, and never overwritten", async (t) => {
  const { page, file, onDisk } = await openStudio(t, LEVEL, { view: "#edit" });
  writeFileSync(file, `board = "S...T"`);
  await shows(page, ".answer p", /^Best 4/);

  await textArea(page).fill(EDITED);
  writeFileSync(file, `board = "ST"`);
  await click(page, "Save");
  await shows(page, ".toast", /^Not saved/);
  assert.equal(onDisk(), `board = "ST"`);
  await page.reload();
  await hasText(page, EDITED);
  await click(page, "Load its version");
  await hasText(page, `board = "ST"`);
  await click(page, "Undo");
  await hasText(page, EDITED);
});

test("the gallery and pasted text are saved as downloads, and edits wait under Open", async (t) => {
  const { page, onDisk } = await withEdits(t);
  const save = () => downloaded(page, () => page.keyboard.press("ControlOrMeta+s"));
  await click(page, "Open");
  await page.getByRole("button", { name: /^Split/ }).click();
  await hasText(page, example("split.toml"));
  assert.deepEqual(await save(), { name: "split.toml", text: example("split.toml") });

  await click(page, "Open");
  await page.getByLabel("Text to open").fill("b2 e9 3 9 1 7 2 5");
  await click(page, "Open this text");
  await shows(page, "dialog .problem", /^Line 1: .*e9/);
  await page.getByLabel("Text to open").fill("b2 c3 3 9 1 7 2 5");
  await click(page, "Open this text");
  await shows(page, ".answer p", /^Best 18/);
  assert.equal((await save()).name, "pasted.toml");

  await click(page, "Open");
  await click(page, "level.toml");
  await hasText(page, EDITED);
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText(`board = "S....T"`));
  await textArea(page).selectText();
  await page.keyboard.press("ControlOrMeta+v");
  await shows(page, ".answer p", /^Best 5/);
  assert.equal((await save()).text, `board = "S....T"`);
  assert.equal(onDisk(), LEVEL);
});

test("a judge's input is shown case by case, and only read", async (t) => {
  const input = "2\n1 4\n423561\n66ST\n1 3\n123456\nS.T\n";
  const { page, onDisk } = await openStudio(t, input, { name: "dice.in" });
  await figure(page, "best", 0);
  await page.getByLabel("Case").fill("2");
  await page.keyboard.press("Enter");
  await shows(page, ".notice", /^No route reaches the goal/);
  await page.reload();
  await figure(page, "best", "none");
  assert.equal((await downloaded(page, () => click(page, "Download"))).name, "dice-2.toml");
  assert.equal(onDisk(), input);
});

test("without a file, every puzzle of the gallery opens and is solved", async (t) => {
  const [server, page] = [await serve(t), await newPage(t)];
  await page.goto(server.url);
  const cards = page.locator(".gallery button");
  await cards.first().waitFor();
  const count = await cards.count();
  assert(count >= 10);
  for (let card = 0; card < count; card++) {
    const title = await cards.nth(card).locator("strong").innerText();
    await cards.nth(card).click();
    await shows(page, ".caption h1", title);
    await shows(page, "[data-figure=best]", /^-?\d+$/);
    await page.keyboard.press("ControlOrMeta+o");
  }
});
