import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  eventually,
  example,
  figure,
  hasText,
  openStudio,
  settled,
  shows,
  textArea,
} from "./support.js";

const LEVEL = `# Keep me.
title = 'Level'   # and me
board = '''
  S...T
  .....
'''
`;

const edit = (t, text, options) => openStudio(t, text, { view: "#edit", ...options });
const answer = (page, expected) => shows(page, ".answer p", expected);

/** Moves the pointer to a cell of a board of that size. The board is centred, beside its rulers. */
async function pointAt(page, [rows, columns], row, column) {
  const { x, y, width, height } = await page.locator(".surface canvas").boundingBox();
  const side = Math.min(68, (width - 39) / columns, (height - 39) / rows);
  const along = (length, place, count) => length / 2 + 6 + (place - (count + 1) / 2) * side;
  await page.mouse.move(x + along(width, column, columns), y + along(height, row, rows));
}

async function clickCell(page, ...place) {
  await pointAt(page, ...place);
  await page.mouse.down();
  await page.mouse.up();
  await settled(page);
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

test("paint, see the answer change, undo, save and reopen", async (t) => {
  const { page, server, onDisk } = await edit(t, LEVEL.replaceAll("\n", "\r\n"));
  await answer(page, /^Best 4/);
  await pointAt(page, [2, 5], 1, 2);
  await page.mouse.down();
  await pointAt(page, [2, 5], 1, 4);
  await page.mouse.up();
  await answer(page, /^Best 6/);
  await clickCell(page, [2, 5], 2, 3);
  await answer(page, /^Impossible/);
  await click(page, "Undo");
  await answer(page, /^Best 6/);
  await click(page, "Save");
  await eventually(onDisk, LEVEL.replace("S...T", "S###T").replaceAll("\n", "\r\n"));
  const reopened = await page.context().newPage();
  await reopened.goto(server.url);
  await figure(reopened, "best", 6);
  await shows(reopened, ".state", "Saved");
});

test("the keyboard alone edits and saves", async (t) => {
  const { page, onDisk } = await openStudio(t, LEVEL);
  await press(page, "ControlOrMeta+e");
  await press(
    page,
    "ArrowRight",
    "Space",
    "ArrowDown",
    "7",
    "Shift+ArrowRight",
    "ControlOrMeta+z",
    "ControlOrMeta+s",
  );
  await eventually(onDisk, LEVEL.replace("S...T", "S#..T").replace(".....", ".7..."));
  await press(page, "ControlOrMeta+Shift+z");
  await hasText(page, /\.7#\.\./);
});

test("the forms resize the board and set the piece and the rules", async (t) => {
  const { page } = await edit(t, LEVEL);
  await click(page, "Add a row to the north");
  await page.getByLabel("Columns").fill("6");
  await press(page, "Tab");
  await hasText(page, /'''\n {2}\.{6}\n {2}S\.\.\.T\.\n {2}\.{6}\n'''/);
  await page.getByLabel("Cost", { exact: true }).pressSequentially("botom");
  await shows(page, ".forms .problem:not(:empty)", /Did you mean bottom/);
  await page.getByLabel("Cost", { exact: true }).fill("bottom");
  for (const face of ["Top", "Bottom", "East", "West"])
    await page.getByRole("textbox", { name: face }).fill("0");
  await answer(page, /^Best 0/);
  await page.getByLabel("Best is").selectOption("score");
  await answer(page, /^Unbounded/);
  await page.getByLabel("Wide").fill("2");
  await hasText(page, /^# Keep me[^]*SS\.\.T[^]*score = "bottom"[^]*size = \[2, 1, 1\]/);
});

test("a new switch is linked to a new bridge", async (t) => {
  const { page } = await edit(t, `board = "S...T"\n`);
  for (const [kind, column] of [
    ["Switch", 2],
    ["Bridge", 4],
  ]) {
    await click(page, "New tile");
    await click(page, kind);
    await settled(page);
    await clickCell(page, [1, 5], 1, column);
  }
  await answer(page, /^Impossible/);
  await click(page, "Link");
  await clickCell(page, [1, 5], 1, 2);
  await clickCell(page, [1, 5], 1, 4);
  await answer(page, /^Best 4/);
  await hasText(page, `board = "SA.aT"\n\n[tiles]\nA = { toggles = ["a"] }\na = { bridge = "closed" }\n`);
});

test("a fault in the text is marked in place, and names stay text", async (t) => {
  const { page } = await edit(t, `board = "S <b>x T"\n[tiles]\n"<b>x" = { cots = 5 }\n`);
  await shows(page, ".page mark", "cots");
  await page.locator(".problems button").click();
  await page.keyboard.type("cost");
  await answer(page, /^Best 6/);
  await page.getByRole("button", { name: "<b>x: Costs 5" }).click();
  await shows(page, ".summary b", "<b>x");
});

test("a stale search is dropped for the latest text", async (t) => {
  const floor = ".........##\n".repeat(6);
  const endless = (title) =>
    `title = "${title}"\nboard = '''\nS........#T\n${floor}'''\ntiles.'.'.once = true\n`;
  const { page } = await edit(t, endless(""), { words: ["--timeout", "1h", "--memory", "4G"] });
  for (const title of "abcdefg") {
    await textArea(page).fill(endless(title));
    await settled(page);
    await answer(page, "Solving…");
  }
  await textArea(page).fill(LEVEL);
  await answer(page, /^Best 4/);
});

test("the report follows the edits, and its overlays and routes can be seen", async (t) => {
  const { page } = await edit(t, `board = ".oS.T."\ntiles.o.once = true\n`);
  await shows(
    page,
    ".facts",
    /Dead states\s+1\s+Quickest way to get stuck\s+2 moves\s+Cells on no route\s+2/,
  );
  const picture = () => page.locator(".surface canvas").evaluate((canvas) => canvas.toDataURL());
  const pictures = new Set([await picture()]);
  for (const overlay of ["Unused cells", "Dead ends"]) {
    await page.getByLabel(overlay).check();
    pictures.add(await picture());
  }
  assert.equal(pictures.size, 3);
  await click(page, "Watch: getting stuck");
  await shows(page, ".place", "2 / 2");
  await click(page, "Edit");
  await textArea(page).fill(`board = "S.T"`);
  await shows(page, ".facts", /States\s+3\s+Dead states\s+0/);
});

test("a designed board meets the wish, and leaves the file alone", async (t) => {
  const { page, onDisk } = await edit(t, example("thin-ice.toml"));
  await click(page, "Design…");
  for (const [field, value] of Object.entries({ "Fewest moves": 12, "Most moves": 12, Seed: 1 })) {
    await page.getByLabel(field).fill(`${value}`);
  }
  await click(page, "Design");
  await answer(page, /^Best 12/);
  await shows(page, ".facts", /^Best routes\s+1\s/);
  await shows(page, ".identity strong", "level-1.toml");
  assert.equal(onDisk(), example("thin-ice.toml"));
});
