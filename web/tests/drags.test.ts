// Every drag, by mouse and by touch.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { Puzzle } from "../page/drawing/puzzle";
import { CUBES, PHONE, SOLIDS, onPage, press, sees, shared, sticker } from "./support";

type Point = [number, number];

interface Drawn {
  place: number;
  name: string;
  face: string;
  centre: Point;
  /** The way of each of its edges. */
  sides: Point[];
  /** The middle of each. */
  middles: Point[];
}

const along = ([x, y]: Point, [right, down]: Point) => x * right + y * down;

/** The stickers that can be seen, but for slivers. */
const drawnStickers = (page: Page): Promise<Drawn[]> =>
  page.$$eval(".solid polygon[fill]", (all: SVGPolygonElement[]) =>
    all.flatMap((polygon) => {
      const place = Number(polygon.dataset.place);
      const flat = document.querySelectorAll<SVGElement>("[data-sticker]")[place].dataset;
      const points = [...polygon.points].map((point) =>
        point.matrixTransform(polygon.getScreenCTM() ?? undefined),
      );
      const mean = (axis: "x" | "y") =>
        points.reduce((sum, one) => sum + one[axis], 0) / points.length;
      const sides = points.map((point, i): Point => {
        const next = points[(i + 1) % points.length];
        const size = Math.hypot(next.x - point.x, next.y - point.y);
        return [(next.x - point.x) / size, (next.y - point.y) / size];
      });
      const middles = points.map((point, i): Point => {
        const next = points[(i + 1) % points.length];
        return [(next.x + point.x) / 2, (next.y + point.y) / 2];
      });
      const centre: Point = [mean("x"), mean("y")];
      const isHit = document.elementFromPoint(...centre) === polygon;
      return isHit
        ? [{ place, name: flat.sticker ?? "", face: flat.colour ?? "", centre, sides, middles }]
        : [];
    }),
  );

/** The move that each drag makes. Real input would take minutes for so many. */
const movesMade = (page: Page, drags: { from: Point; way: Point }[]) =>
  page.evaluate(
    (all) =>
      all.map(({ from: [x, y], way: [right, down] }) => {
        const send = (kind: string, far: number) => {
          const at = { clientX: x + far * right, clientY: y + far * down };
          const event = new PointerEvent(kind, { ...at, pointerId: 1, bubbles: true });
          (far ? document.querySelector(".solid") : document.elementFromPoint(x, y))?.dispatchEvent(
            event,
          );
        };
        send("pointerdown", 0);
        send("pointermove", 12);
        send("pointerup", 12);
        const made = document.querySelector("#history")?.textContent ?? "";
        document.querySelector<HTMLElement>("#reset")?.click();
        return made;
      }),
    drags,
  );

// Each edge of a sticker runs along some layer. What the drag did is judged by the engine's moves
// and the picture alone.
async function checkEveryDrag(page: Page, name: string): Promise<void> {
  const reply = await page.request.post(`${shared.address}api/puzzle`, { data: { puzzle: name } });
  const puzzle = new Puzzle(await reply.json());
  const faceAt = (place: number) => puzzle.stickers[place].face;
  const drawn = await drawnStickers(page);
  const drags = drawn.flatMap((one) =>
    one.sides.flatMap(([x, y]) =>
      [1, -1].map((sign) => ({ one, from: one.centre, way: [sign * x, sign * y] as Point })),
    ),
  );
  const made = await movesMade(page, drags);
  drags.forEach(({ one, way }, index) => {
    const about = `${one.name} dragged along ${way} gave '${made[index]}'`;
    if (made[index] === "") return assert.ok(!CUBES.includes(name), about);
    const { inverse, permutation } = puzzle.move(made[index]);
    assert.equal(made[index ^ 1], inverse, about);
    assert.notEqual(faceAt(permutation[one.place]), one.face, about);

    const onFace = drawn.filter(({ face }) => face === one.face);
    const strip = onFace.filter(({ place }) => faceAt(permutation[place]) !== one.face);
    const offset = ({ centre }: Drawn) => along(centre, [-way[1], way[0]]);
    const [least, most] = [Math.min, Math.max].map((pick) => pick(...strip.map(offset)));
    const between = onFace.filter((other) => offset(other) >= least && offset(other) <= most);
    if (CUBES.includes(name)) assert.deepEqual(between, strip, about);

    // The end of the strip that meets the face to which it goes lies ahead of the other end.
    const [ahead, behind] = [permutation[one.place], permutation.indexOf(one.place)].map((next) => {
      const end = strip.filter(({ place }) =>
        puzzle.placesOf(puzzle.stickers[place].piece).map(faceAt).includes(faceAt(next)),
      );
      return end.reduce((sum, { centre }) => sum + along(centre, way), 0) / end.length;
    });
    assert.ok(!(ahead < behind), about);
    // A corner may be a strip by itself. If it only twists, it leaves by the edge that it shares
    // with the next sticker.
    const next = drawn.find(({ place }) => place === permutation[one.place]);
    if (strip.length > 1 || !next) return;
    const gap = ([x, y]: Point) =>
      Math.min(...next.middles.map((other) => Math.hypot(other[0] - x, other[1] - y)));
    const [shares] = one.middles.toSorted((a, b) => gap(a) - gap(b));
    const onlyTwists = puzzle.stickers[next.place].piece === puzzle.stickers[one.place].piece;
    assert.ok(along(onlyTwists ? shares : next.centre, way) > along(one.centre, way), about);
  });
  const turned = new Set(drags.filter((_, index) => made[index]).map(({ one }) => one));
  const isFixedCentre = (one: Drawn) => name === "megaminx" && one.name === one.face;
  assert.ok(drawn.length >= 12);
  assert.deepEqual(
    drawn.filter((one) => !turned.has(one) && !isFixedCentre(one)),
    [],
  );
}

for (const name of SOLIDS)
  onPage(`every drag on the ${name} turns its layer`, `puzzle=${name}`, (page) =>
    checkEveryDrag(page, name),
  );

async function centreOf(page: Page, name: string): Promise<Point> {
  return (await drawnStickers(page)).find((one) => one.name === name)?.centre ?? assert.fail(name);
}

onPage("the mouse drags each row and column of the front", "", async (page) => {
  const rows = {
    FLU: ["U'", "L"],
    FU: ["U'", "M"],
    FUR: ["U'", "R'"],
    FL: ["E", "L"],
    F: ["E", "M"],
    FR: ["E", "R'"],
    FDL: ["D", "L"],
    FD: ["D", "M"],
    FRD: ["D", "R'"],
  };
  for (const [name, expected] of Object.entries(rows)) {
    for (const [index, [right, down]] of [
      [30, 0],
      [0, 30],
    ].entries()) {
      const [x, y] = await centreOf(page, name);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + right, y + down, { steps: 3 });
      await page.mouse.up();
      assert.equal(await page.textContent("#history"), expected[index], name);
      await press(page, "Reset");
    }
  }
});

onPage(
  "a finger turns a layer, and picks stickers",
  "",
  async (page) => {
    const device = await page.context().newCDPSession(page);
    const [x, y] = await centreOf(page, "FDL");
    for (const [type, far] of [
      ["touchStart", 0],
      ["touchMove", 15],
      ["touchMove", 40],
    ] as const)
      await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + far, y }] });
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await sees(page, "history", /^D$/);
    await page.tap("#group-algorithms");
    await page.waitForSelector("#cycles");
    await sticker(page, "UF").tap();
    await page.locator('[data-sticker="UF"]', { hasText: "1" }).waitFor();
    await page.touchscreen.tap(...(await centreOf(page, "UR")));
    assert.equal(await page.inputValue("#cycles"), "(UF UR)");
  },
  PHONE,
);

onPage("the right button turns nothing", "", async (page) => {
  const [x, y] = await centreOf(page, "FDL");
  await page.mouse.move(x, y);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x + 30, y, { steps: 3 });
  await page.mouse.up({ button: "right" });
  assert.equal(await page.textContent("#history"), "");
});
