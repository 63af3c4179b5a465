import { cellCentres, cellEdges, stickerOutlines } from "./cells";
import { box, svg } from "../common/dom";
import { FlatView } from "./flat-view";
import type { Drawing, Look, Motion } from "./look";
import { BLANK, type Palette, inScheme, presetPalette } from "./palette";
import { type Puzzle, type State, isJump } from "./puzzle";
import type { Vector } from "./vectors";
import type { Move } from "../common/replies";
import { Shape, givenSurface } from "./shape";
import { type Angles, SolidView } from "./solid-view";
import { thumbnailFromAbove } from "./from-above";
import { namedSurface, netOf } from "./solids";

/** Queued moves beyond these are not animated, so that the picture never lags far behind. */
const MOST_QUEUED = 40;

/** By the number of faces. */
const FIRST_ANGLES: Record<number, Angles | undefined> = {
  4: { yaw: -0.85, pitch: 0.3 },
  6: { yaw: -0.6, pitch: 0.5 },
};

/** What is drawn besides where the stickers are. */
export interface Scene {
  scheme: string;
  /** Colours to show in place of the state's. */
  painting?: readonly string[];
  /** The pieces to look at. */
  lit?: Set<number>;
  /** Text on the stickers, by place. */
  marks?: Map<number, string>;
}

/** Shows a puzzle, and animates its moves one after another. */
export class Stage {
  palette: Palette;
  isForColourBlind = false;
  showsLetters = false;
  milliseconds = 0;
  readonly angles: Angles;
  scene: Scene = { scheme: "" };
  /** Each sticker's outline in the net. */
  readonly net: Vector[][] = [];
  onPick: (place: number) => void = () => undefined;
  onTurn: (move: Move) => void = () => undefined;
  onOrbit: () => void = () => undefined;

  private readonly drawings: Drawing[];
  private readonly shape?: Shape;
  private shown: State;
  private queue: Move[] = [];
  private animation = Promise.resolve();

  constructor(private readonly puzzle: Puzzle) {
    this.palette = presetPalette(puzzle, false);
    this.shown = puzzle.solved;
    this.angles = this.firstAngles;
    const onPick = (place: number): void => this.onPick(place);
    let views: (FlatView | SolidView)[];
    if (puzzle.isFourDimensional) {
      const edges = cellEdges(puzzle).map(([[x1, y1], [x2, y2]]) =>
        svg("line", { x1, y1, x2, y2 }),
      );
      const names = cellCentres().map(([name, [x, y]]) =>
        svg("text", { x: x - 1.45, y: y - 1.6, class: "cell-name" }, name),
      );
      views = [new FlatView(puzzle, stickerOutlines(puzzle), [...edges, ...names], true, onPick)];
    } else {
      const { stickers } = puzzle.data;
      const surface = stickers ? givenSurface(stickers) : namedSurface(puzzle);
      this.shape = new Shape(puzzle, surface);
      this.net = puzzle.faces.length === 6 ? netOf(puzzle, surface.facets) : surface.net;
      const onOrbit = (): void => {
        this.draw();
        this.onOrbit();
      };
      const listener = { onPick, onOrbit, onTurn: (move: Move) => this.onTurn(move) };
      views = [
        new SolidView(puzzle, this.shape, this.angles).listen(listener),
        new FlatView(puzzle, this.net, [], false, onPick),
      ];
    }
    this.drawings = views;
    box("views").replaceChildren(...views.map((view) => view.element));
  }

  get firstAngles(): Angles {
    return { yaw: -0.1, pitch: 0.15, ...FIRST_ANGLES[this.puzzle.faces.length] };
  }

  inkOf(colour: string): string {
    return this.palette[colour] ?? BLANK;
  }

  /** A face's middle is never dimmed, since the others are placed by it. */
  private looksOf(state: State, { scheme, painting, lit, marks }: Scene): Look[] {
    return this.puzzle.origins(state).map((origin, place) => {
      const { face, name, piece } = this.puzzle.stickers[origin];
      const colour = painting?.[place] ?? inScheme(scheme, face);
      return {
        colour,
        ink: this.inkOf(colour),
        isDimmed: lit?.has(piece) === false && name !== face,
        label: marks?.get(place) ?? (this.showsLetters ? colour : ""),
      };
    });
  }

  draw(motion?: Motion): void {
    const looks = this.looksOf(this.shown, this.scene);
    for (const drawing of this.drawings) drawing.draw(looks, motion);
  }

  /**
   * A small picture of a step's case, in the colours of this puzzle. A named case of the last layer
   * is seen from above.
   */
  thumbnail(state: State, lit?: Set<number>, name = ""): SVGElement | undefined {
    if (!this.shape) return undefined;
    const looks = this.looksOf(state, { scheme: this.scene.scheme, lit }).map((look) => ({
      ...look,
      label: "",
    }));
    let picture: SVGElement;
    if (this.puzzle.isCube && /^(OLL|PLL|PBL|CM?LL)/.test(name)) {
      picture = thumbnailFromAbove(this.puzzle, this.shape, looks, name.startsWith("OLL"));
    } else {
      const view = new SolidView(this.puzzle, this.shape, this.firstAngles);
      view.draw(
        looks.map((look) => (look.isDimmed ? { ...look, ink: BLANK, isDimmed: false } : look)),
      );
      picture = view.element;
    }
    picture.classList.add("thumbnail");
    picture.setAttribute("aria-label", name || "The cube before this step");
    return picture;
  }

  jumpTo(state: State): void {
    this.queue = [];
    this.shown = state;
    this.draw();
  }

  /** Resolves when the picture has caught up. */
  animate(moves: readonly Move[]): Promise<void> {
    const queue = this.queue;
    queue.push(...moves);
    this.animation = this.animation.then(async () => {
      while (queue === this.queue && queue.length > 0) {
        const duration =
          queue.length > MOST_QUEUED ? 0 : this.milliseconds / Math.sqrt(queue.length);
        for (
          let start = performance.now(), share = 0;
          duration > 0 && share < 1 && queue === this.queue;

        ) {
          if (!isJump(queue[0]))
            this.draw({ move: queue[0], share: share * share * (3 - 2 * share) });
          await new Promise(requestAnimationFrame);
          share = (performance.now() - start) / duration;
        }
        if (queue === this.queue) this.shown = this.puzzle.after(this.shown, queue.splice(0, 1));
      }
      this.draw();
    });
    return this.animation;
  }
}
